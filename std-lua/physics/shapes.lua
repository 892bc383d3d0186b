-- Handing shapes to the host, and the numbers by which it knows the names of colliders.

local failure = require("core.failure")
local native = require("native.physics")

local shapes = {}

local BOX, CIRCLE, CAPSULE, POLYGON, CHAIN, CLOSED_CHAIN = 1, 2, 3, 4, 5, 6

---The names of colliders, by number. 0 stands for none.
---@type string[]
shapes.names = {}
local numbers = {}

---@param name? string
---@return integer
function shapes.number_of(name)
  if not name then return 0 end
  if not numbers[name] then
    table.insert(shapes.names, name)
    numbers[name] = #shapes.names
  end
  return numbers[name]
end

---@param title string
---@param index? integer
---@param problem string
local function refuse(title, index, problem) failure.raise("%s: %s", title:format(index), problem) end

---@param value any
---@return integer
local function count(value) return value and 1 or 0 end

---Puts a checked shape on the host's workbench.
---@param spec neap.Outline
---@param x number Added to the shape's own.
---@param y number
---@param title string Who complains. It is a format for `index`.
---@param index? integer
function shapes.hold(spec, x, y, title, index)
  local size, points, rotation = spec.box or spec.capsule, spec.polygon or spec.chain, spec.rotation or 0
  if count(spec.box) + count(spec.circle) + count(spec.capsule) + count(spec.polygon) + count(spec.chain) ~= 1 then
    refuse(title, index, "it needs exactly one of 'box', 'circle', 'capsule', 'polygon' and 'chain'")
  end
  if spec.closed and not spec.chain then refuse(title, index, "only a chain can be 'closed'") end
  x, y = x + (spec.x or 0), y + (spec.y or 0)
  if size then
    native.shape(spec.box and BOX or CAPSULE, size[1], size[2], x, y, rotation)
  elseif not points then
    native.shape(CIRCLE, spec.circle, 0, x, y, rotation)
  else
    if #points % 2 == 1 then
      refuse(title, index, ("its points need an x and a y each, not %d numbers"):format(#points))
    end
    for place = 1, #points, 2 do
      native.point(points[place], points[place + 1])
    end
    local kind = spec.polygon and POLYGON or spec.closed and CLOSED_CHAIN or CHAIN
    local ok, problem = pcall(native.shape, kind, 0, 0, x, y, rotation)
    if not ok then refuse(title, index, (tostring(problem):gsub("^.*: ", ""))) end
  end
end

return shapes
