-- The names of tasks, graphs and queues. Several may share one, and each gives it up when it ends.

local chain = require("core.chain")
local check = require("core.check")
local scope = require("core.scope")

local names = {}

---Where all three keep their name, or false.
local NAME = 5

---@type table<string, Chain>
local bearers = {}

---Call this when a handle ends. Its name can still be read.
---@param handle table
function names.give_up(handle)
  local name = handle[NAME]
  if not name then return end
  chain.remove(bearers[name], handle)
  if bearers[name].count == 0 then bearers[name] = nil end
end

---@param handle table
---@return string?
function names.get(handle) return handle[NAME] or nil end

---@param handle table
---@param name string?
function names.set(handle, name)
  local is_active = scope.is_active(handle)
  if is_active then names.give_up(handle) end
  handle[NAME] = name or false
  if name and is_active then
    bearers[name] = bearers[name] or chain.new()
    chain.add(bearers[name], handle)
  end
end

---The setter of the field `name`.
---@param class string Such as "Task".
---@return fun(handle: table, name: string?)
function names.setter(class)
  local check_name = check.checker(class, "name", "string?")
  return function(handle, name)
    check_name(name)
    names.set(handle, name)
  end
end

---@param name string
---@return table?
function names.first(name) return bearers[name] and bearers[name].oldest end

---@param name string
---@return table[]
function names.all(name) return bearers[name] and chain.list(bearers[name]) or {} end

return names
