-- Gradient noise in three dimensions. Each corner of a grid has a slope, picked by a hash of the
-- corner, and the noise blends the slopes of the eight corners around a point.

local bit = require("bit")
local check = require("core.check")

local band, bxor, floor, rshift, tobit = bit.band, bit.bxor, math.floor, bit.rshift, bit.tobit

local SLOPES = 256
---With slopes of length 1, the blend stays within this, which it would reach in the middle of a cell.
local PEAK = math.sqrt(3) / 2

local check_x, check_y, check_z =
  check.checker("noise", "x", "number"), check.checker("noise", "y", "number"), check.checker("noise", "z", "number")

---Mixes a whole number into a hash. The factor is small enough for a double to hold the product exactly.
---@param hash integer
---@param cell integer
---@return integer
local function mix(hash, cell)
  hash = tobit(bxor(hash, cell) * 0x9E375)
  hash = tobit(bxor(hash, rshift(hash, 15)) * 0xD35A3)
  return bxor(hash, rshift(hash, 13))
end

---@param offset number
---@return number
local function fade(offset) return offset * offset * offset * (offset * (offset * 6 - 15) + 10) end

---@param slopes number[] Three numbers for each.
---@param hash integer
---@return number
local function corner(slopes, hash, x, y, z)
  local at = band(hash, SLOPES - 1) * 3
  return slopes[at + 1] * x + slopes[at + 2] * y + slopes[at + 3] * z
end

---@return number
local function edge(slopes, hash, cell_x, x, y, z)
  local near = corner(slopes, mix(hash, cell_x), x, y, z)
  return near + (corner(slopes, mix(hash, cell_x + 1), x - 1, y, z) - near) * fade(x)
end

---@return number
local function face(slopes, hash, cell_x, cell_y, x, y, z)
  local near = edge(slopes, mix(hash, cell_y), cell_x, x, y, z)
  return near + (edge(slopes, mix(hash, cell_y + 1), cell_x, x, y - 1, z) - near) * fade(y)
end

---@return number
local function cube(slopes, hash, x, y, z)
  local cell_x, cell_y, cell_z = floor(x), floor(y), floor(z)
  x, y, z = x - cell_x, y - cell_y, z - cell_z
  local near = face(slopes, mix(hash, cell_z), cell_x, cell_y, x, y, z)
  return near + (face(slopes, mix(hash, cell_z + 1), cell_x, cell_y, x, y, z - 1) - near) * fade(z)
end

---@param draw fun(): number Random numbers from 0 to 1.
---@param octaves integer
---@param gain number
---@param lacunarity number
---@return fun(x: number, y: number?, z: number?): number
return function(draw, octaves, gain, lacunarity)
  local slopes, layers, total = {}, {}, 0
  while #slopes < SLOPES * 3 do
    local x, y, z = draw() * 2 - 1, draw() * 2 - 1, draw() * 2 - 1
    local length = math.sqrt(x * x + y * y + z * z)
    if length > 0.01 and length <= 1 then
      table.move({ x / length, y / length, z / length }, 1, 3, #slopes + 1, slopes)
    end
  end
  local scale, weight = 1, 1
  for octave = 1, octaves do
    -- The noise is 0 at the grid's corners, so each layer's grid is shifted away from whole numbers.
    local x, y, z = draw() / 2 + 0.25, draw() / 2 + 0.25, draw() / 2 + 0.25
    layers[octave] = { hash = tobit(floor(draw() * 2 ^ 32)), x = x, y = y, z = z, scale = scale, weight = weight }
    total, scale, weight = total + weight, scale * lacunarity, weight * gain
  end

  return function(x, y, z)
    y, z = y or 0, z or 0
    check_x(x)
    check_y(y)
    check_z(z)
    local sum = 0
    for octave = 1, octaves do
      local layer = layers[octave]
      local by = layer.scale
      sum = sum + layer.weight * cube(slopes, layer.hash, x * by + layer.x, y * by + layer.y, z * by + layer.z)
    end
    return sum / (total * PEAK)
  end
end
