-- The stack of contexts. Each entry is a handle, which may end or pause wherever it lies.

local answer = require("input.answers")
local failure = require("core.failure")
local native = require("native.actions")
local scope = require("core.scope")

local contexts = {}

local MAX_DEPTH = 64
-- IS_PAUSED is by the game. During a reload, an entry whose statement is running again is paused without it.
local STATE, NAME, IS_EXCLUSIVE, IS_PAUSED = scope.STATE, 5, 6, 7

---From the bottom up.
---@type table[]
local stack = {}

---The names of the entries that are in force, from the bottom up, and whether each is exclusive.
---@return string[]
---@return boolean[]
function contexts.list()
  local names, exclusives = {}, {}
  for _, entry in ipairs(stack) do
    if not entry[IS_PAUSED] then
      table.insert(names, entry[NAME])
      table.insert(exclusives, entry[IS_EXCLUSIVE])
    end
  end
  return names, exclusives
end

local Context = scope.handle_class("an input context", {
  retime = function(entry)
    entry[IS_PAUSED] = entry[STATE] == "paused"
    native.set_contexts(contexts.list())
  end,
  stop = function(entry)
    for index = #stack, 1, -1 do
      if stack[index] == entry then table.remove(stack, index) end
    end
    native.set_contexts(contexts.list())
  end,
})

---@param name string
---@param is_exclusive boolean
---@return neap.Handle
function contexts.push(name, is_exclusive)
  answer("neap.input.push_context", native.check_context(name))
  if #stack >= MAX_DEPTH then
    failure.raise(
      "neap.input.push_context: the stack holds at most %d contexts; cancel one's handle to pop it",
      MAX_DEPTH
    )
  end
  local place = #stack + 1
  for index, old in ipairs(stack) do
    -- An edited statement's context stays under the menu that play has opened since.
    if old[STATE] == "paused" and not old[IS_PAUSED] and old[NAME] == name then place = index + 1 end
  end
  local entry = setmetatable({ "running", false, false, false, name, is_exclusive, false }, Context)
  table.insert(stack, place, entry)
  native.set_contexts(contexts.list())
  return (scope.adopt(scope.ambient, entry))
end

return contexts
