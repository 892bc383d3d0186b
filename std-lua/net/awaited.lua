-- A handle for one answer that is yet to come: a reply, or the opening of a connection.

local failure = require("core.failure")
local scope = require("core.scope")

local awaited = {}

local STATE, SET, KEY, ENDING, VALUE = scope.STATE, 5, 6, 7, 8

local Awaited = scope.handle_class("a request", {
  stop = function(handle, first)
    handle[SET][handle[KEY]] = nil
    return first
  end,
  retime = function(handle)
    if handle[STATE] == "running" and handle[ENDING] then failure.rethrow(scope.finish(handle, handle[ENDING])) end
  end,
  outcome = function(handle)
    if handle[STATE] == "cancelled" then return nil, "cancelled" end
    return handle[STATE] == "done" or nil, handle[VALUE]
  end,
})

---A handle that is in `set` under `key` until it ends.
---@param set table<integer, table>
---@param key integer
---@param subject? any For its maker to find at index 9.
---@return table
function awaited.new(set, key, subject)
  set[key] = setmetatable({ "running", false, false, false, set, key, false, false, subject or false }, Awaited)
  return set[key]
end

---Gives it its answer, unless it has one. A paused handle keeps that until it is resumed.
---@param handle table
---@param ending "done"|"failed"
---@param value any The result, or why there is none.
---@param first? Failure
---@return Failure?
function awaited.settle(handle, ending, value, first)
  if handle[ENDING] then return first end
  handle[ENDING], handle[VALUE] = ending, value
  if handle[STATE] == "running" then return (scope.finish(handle, ending, first)) end
  return first
end

---The handles of a set, oldest first.
---@param set table<integer, table>
---@return table[]
function awaited.list(set)
  local handles = {}
  for _, handle in pairs(set) do
    handles[#handles + 1] = handle
  end
  table.sort(handles, function(a, b) return a[KEY] < b[KEY] end)
  return handles
end

return awaited
