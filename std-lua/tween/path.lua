-- Paths through points, straight or as a Catmull-Rom spline, measured so that they are travelled at an even speed.

local path = {}

---@class Path
---@field xs number[] No point is the same as the one before it.
---@field ys number[]
---@field zs? number[] Only in 3D.
---@field is_spline boolean
---@field pieces integer How many pieces of each span between two points have been measured.
---@field distances number[] From the start to the end of each piece. The first, at 0, is 0.
---@field length number

local SPLINE_PIECES = 16

---One coordinate, and its slope, at `t` between the points `span` and `span + 1`.
---@param route Path
---@param values number[]
---@param span integer
---@param t number
---@return number, number
local function coordinate(route, values, span, t)
  local from, to = values[span], values[span + 1]
  local by = to - from
  -- An easing that overshoots goes straight on past the ends.
  if not route.is_spline or t < 0 or t > 1 then return from + by * t, by end
  local leaving = values[span - 1] and (to - values[span - 1]) / 2 or by
  local arriving = values[span + 2] and (values[span + 2] - from) / 2 or by
  local square, cube = 3 * by - 2 * leaving - arriving, leaving + arriving - 2 * by
  return from + t * (leaving + t * (square + t * cube)), leaving + t * (2 * square + 3 * t * cube)
end

---@param start number[] Its x and y, and in 3D its z.
---@param points number[] The coordinates of the points after that, in turn.
---@param offset number[] Added to the points.
---@param is_spline boolean
---@return Path
function path.new(start, points, offset, is_spline)
  local x, y, z = start[1], start[2], start[3]
  local xs, ys, zs = { x }, { y }, z and { z }
  for index = 1, #points, #start do
    local next_x, next_y = points[index] + offset[1], points[index + 1] + offset[2]
    local next_z = zs and points[index + 2] + offset[3]
    if next_x ~= xs[#xs] or next_y ~= ys[#ys] or zs and next_z ~= zs[#zs] then
      xs[#xs + 1], ys[#ys + 1] = next_x, next_y
      if zs then zs[#zs + 1] = next_z end
    end
  end
  local pieces, distances, length = is_spline and SPLINE_PIECES or 1, { [0] = 0 }, 0
  local route = { xs = xs, ys = ys, zs = zs, is_spline = is_spline, pieces = pieces, distances = distances, length = 0 }
  z = z or 0
  for span = 1, #xs - 1 do
    for piece = 1, pieces do
      local next_x, next_y = coordinate(route, xs, span, piece / pieces), coordinate(route, ys, span, piece / pieces)
      local next_z = zs and coordinate(route, zs, span, piece / pieces) or 0
      length = length + math.sqrt((next_x - x) ^ 2 + (next_y - y) ^ 2 + (next_z - z) ^ 2)
      distances[#distances + 1], x, y, z = length, next_x, next_y, next_z
    end
  end
  route.length = length
  return route
end

---The point at a share of the way, and the direction of travel there, unless the path has no length: x, y and the
---angle, or in 3D x, y, z, the yaw and the pitch. Straight up or down has no yaw.
---@param route Path
---@param share number
---@return number, number, number?, number?, number?
function path.at(route, share)
  local xs, ys, zs, distances, distance = route.xs, route.ys, route.zs, route.distances, share * route.length
  if route.length == 0 then return xs[#xs], ys[#ys], zs and zs[#zs], nil, nil end
  local low, high = 1, #distances
  while low < high do
    local middle = math.floor((low + high) / 2)
    if distances[middle] < distance then
      low = middle + 1
    else
      high = middle
    end
  end
  local span, piece_length = math.ceil(low / route.pieces), distances[low] - distances[low - 1]
  local within = piece_length > 0 and (distance - distances[low - 1]) / piece_length or 0
  local t = ((low - 1) % route.pieces + within) / route.pieces
  local x, slope_x = coordinate(route, xs, span, t)
  local y, slope_y = coordinate(route, ys, span, t)
  if share == 1 then
    x, y = xs[#xs], ys[#ys]
  end
  if not zs then return x, y, math.atan2(slope_y, slope_x) end
  local z, slope_z = coordinate(route, zs, span, t)
  local level = math.sqrt(slope_x ^ 2 + slope_z ^ 2)
  return x,
    y,
    share == 1 and zs[#zs] or z,
    level > 0 and math.atan2(-slope_x, -slope_z) or nil,
    math.atan2(slope_y, level)
end

return path
