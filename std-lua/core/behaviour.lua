-- What managers and components have in common: hooks, defaults and options.

local Scope = require("core.scope_methods")
local check = require("core.check")
local data = require("core.data")
local failure = require("core.failure")
local misspellings = require("core.misspellings")
local strict = require("core.strict")

local behaviour = {}

---A manager or a component: an open table for your own fields, with hooks that the engine calls.
---@class neap.Behaviour: neap.Scope
---@field enabled boolean False stops the update and draw hooks. Timers and events go on.
---@field init? fun(self: self, ...: any) Runs once, when it starts.
---@field fixed_update? fun(self: self, dt: number) Runs in each fixed step.
---@field update? fun(self: self, dt: number) Runs in each frame.
---@field late_update? fun(self: self, dt: number) Runs in each frame, after every `update`.
---@field draw? fun(self: self) Draws with `neap.draw`.
---@field reloaded? fun(self: self) Runs after each reload of the scripts.
---@field destroyed? fun(self: self, reason: neap.Reason) Runs once, after all that it owns has ended.
---@field [string] any

---Why something ended: its node was destroyed, it was removed from its node, its scene was unloaded,
---the manager was released, an edit took it away, or the game is ending.
---@alias neap.Reason "destroyed"|"removed"|"unloaded"|"released"|"reloaded"|"quit"

---@class neap.BehaviourOptions
---@field priority? number Higher goes first. 0 by default.
---@field interval? neap.NonNegative Seconds between two calls of `update`, whose `dt` is then the time since the last.

---@type table<string, true>
behaviour.HOOKS = {
  init = true,
  fixed_update = true,
  update = true,
  late_update = true,
  draw = true,
  reloaded = true,
  destroyed = true,
}

---With the hooks, the names that cannot be defaults. Games rely on this list never growing.
local RESERVED =
  { node = true, enabled = true, after = true, every = true, tween = true, task = true, on = true, own = true }

---Where a component keeps its place in its type's list.
behaviour.INDEX = "__neap"

---A new table with the methods of a scope.
---@return table
function behaviour.base()
  local base = {}
  for name, method in pairs(Scope) do
    base[name] = method
  end
  return base
end

---Checks defaults, and gives a private copy of them.
---@param title string
---@param defaults? table<string, any>
---@return table<string, any>
function behaviour.defaults(title, defaults)
  local copy = {}
  for name, value in pairs(defaults or {}) do
    if RESERVED[name] or behaviour.HOOKS[name] or name == behaviour.INDEX then
      failure.raise("%s: '%s' is reserved, and cannot be a default", title, name)
    end
    copy[name] = value
  end
  return data.copy(copy)
end

---Raises if a hook is about to be set to something that cannot be called, and warns of one that is misspelt.
---@param name string Of the manager or type.
---@param key any
---@param value any
function behaviour.check_hook(name, key, value)
  if behaviour.HOOKS[key] and value and not check.is_callable(value) then
    failure.raise("%s: '%s' is a hook and must be a function, not %s", name, key, strict.show(value))
  end
  misspellings.warn(name, key, value, behaviour.HOOKS)
end

---@param key string
---@param value any
---@return fun(self: table)
local function refusal(key, value)
  return function(self)
    failure.raise("'%s' of %s is a hook and must be a function, not %s", key, strict.show(self), strict.show(value))
  end
end

---What to call for the hook `key`. Overwriting a hook passes no check, so this may be a function that raises.
---@param key string
---@param value any Neither nil nor false.
---@return function
function behaviour.callable(key, value) return check.is_callable(value) and value or refusal(key, value) end

---@param name string Of the manager or type.
---@param value any
function behaviour.check_enabled(name, value)
  if type(value) ~= "boolean" then
    failure.raise("%s: 'enabled' must be a boolean, not %s", name, strict.show(value))
  end
end

---Higher priority first, then older first.
---@param a { priority: number, order: integer }
---@param b { priority: number, order: integer }
---@return boolean
local function goes_before(a, b)
  if a.priority ~= b.priority then return a.priority > b.priority end
  return a.order < b.order
end

---Managers or component types, as a new list in running order.
---@param by_name table<string, any>
---@return any[]
function behaviour.in_order(by_name)
  local list = {}
  for _, item in pairs(by_name) do
    list[#list + 1] = item
  end
  table.sort(list, goes_before)
  return list
end

return behaviour
