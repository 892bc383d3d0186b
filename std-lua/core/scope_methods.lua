-- The methods that every scope has.

local check = require("core.check")
local events = require("core.events")
local failure = require("core.failure")
local scope = require("core.scope")
local timers = require("core.timers")

---A manager, a component, or anything else that owns what it starts. When it ends, so does all
---that, newest first. It runs on its node's clock if it has a node, and else on the game's.
---@class neap.Scope
local Scope = {}

check.define("neap.Scope", "a scope, such as a manager or a component's instance", function(value)
  local class = debug.getmetatable(value)
  return class ~= nil and rawget(class, "__is_public_scope")
end)

---What a machine, a tree or a watcher can belong to.
---@alias neap.Owner neap.Scope|neap.Node
check.define("neap.Owner", "a scope, such as a manager or a component's instance, or a node", function(value)
  local class = debug.getmetatable(value)
  return type(value) == "table" and class and rawget(class, "__scope") and not scope.is_handle(value)
end)

---Calls `callback` once, `seconds` from now.
---@param seconds neap.NonNegative
---@param callback fun(timer: neap.Handle)
---@param options? neap.AfterOptions
---@return neap.Handle
function Scope:after(seconds, callback, options) return (timers.after(self, seconds, callback, options)) end

---Calls `callback` every `seconds`. It never drifts, and catches up after a long frame.
---@param seconds neap.Period
---@param callback fun(timer: neap.Handle)
---@param options? neap.EveryOptions
---@return neap.Handle
function Scope:every(seconds, callback, options) return (timers.every(self, seconds, callback, options)) end

---Starts a tween, as `neap.tween.to` does; with no target, a sequence. It runs on this scope's clock.
---@param ... any
---@return neap.Tween
---@overload fun(self, target: table, seconds: number, values: table, options?: neap.TweenOptions): neap.Tween
---@overload fun(self, options?: neap.SequenceOptions): neap.Sequence
function Scope:tween(...) return (require("tween.start").in_scope(self, ...)) end

---Runs `body(...)` as a task: at once, up to its first wait. See `neap.task`.
---@param body function
---@param ... any
---@return neap.Task
function Scope:task(body, ...) return (require("task.runner").run(self, body, ...)) end

local check_node, check_event, check_callback

---Listens to an event of the game, `self:on(event, callback)`, or of a node, `self:on(node, event, callback)`.
---A server or a connection can stand in place of the node, and then a packet in place of the event.
---@param ... any
---@return neap.Handle
---@overload fun(self: neap.Scope, event: string, callback: function): neap.Handle
---@overload fun(self: neap.Scope, node: neap.Node, event: string, callback: function): neap.Handle
---@overload fun(self: neap.Scope, source: neap.Server|neap.Connection, event: any, callback: function): neap.Handle
function Scope:on(...)
  check_event = check_event or check.checker("Scope:on", "event", "string")
  check_callback = check_callback or check.checker("Scope:on", "callback", "function")
  local source, event, callback = events.game, ...
  if type(event) == "table" or select("#", ...) == 3 then
    source, event, callback = ...
    local listen = type(source) == "table" and rawget(debug.getmetatable(source) or source, "__listen")
    if listen and scope.is_handle(source) then return (listen(self, source, event, callback)) end
    require("scene.node")
    check_node = check_node or check.checker("Scope:on", "node", "neap.Node")
    check_node(source)
  elseif select("#", ...) > 3 then
    failure.raise("Scope:on: takes an event and a callback, or a node, an event and a callback")
  end
  check_event(event)
  check_callback(callback)
  return (events.on(self, source, event, callback))
end

---Makes a handle, node, pool or asset end with this scope, or calls a function then. Returns `thing`.
---@generic T
---@param thing T
---@return T
function Scope:own(thing)
  scope.own(self, thing)
  return thing
end

return Scope
