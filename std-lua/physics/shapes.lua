-- What the shapes of both dimensions share: complaints, and the numbers by which the host knows the names of colliders.

local failure = require("core.failure")

local shapes = {}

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

---@param title string A format for `index`.
---@param index? integer
---@param problem string
function shapes.refuse(title, index, problem) failure.raise("%s: %s", title:format(index), problem) end

---@param value any
---@return integer
function shapes.count(value) return value and 1 or 0 end

return shapes
