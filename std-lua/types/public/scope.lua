---@meta _
-- Generated from Neap's source; edits here are lost.

---A manager, a component, or anything else that owns what it starts. When it ends, so does all
---that, newest first. It runs on its node's clock if it has a node, and else on the game's.
---@class neap.Scope
local Scope = {}

---Calls `callback` once, `seconds` from now.
---@param seconds neap.NonNegative
---@param callback fun(timer: neap.Handle)
---@param options neap.AfterOptions?
---@return neap.Handle
function Scope:after(seconds, callback, options) end

---Calls `callback` every `seconds`. It never drifts, and catches up after a long frame.
---@param seconds neap.Period
---@param callback fun(timer: neap.Handle)
---@param options neap.EveryOptions?
---@return neap.Handle
function Scope:every(seconds, callback, options) end

---Starts a tween, as `neap.tween.to` does; with no target, a sequence. It runs on this scope's clock.
---@overload fun(self, target: table, seconds: number, values: table, options?: neap.TweenOptions): neap.Tween
---@overload fun(self, options?: neap.SequenceOptions): neap.Sequence
---@param ... any
---@return neap.Tween
function Scope:tween(...) end

---Runs `body(...)` as a task: at once, up to its first wait. See `neap.task`.
---@param body function
---@param ... any
---@return neap.Task
function Scope:task(body, ...) end

---Listens to an event of the game, `self:on(event, callback)`, or of a node, `self:on(node, event, callback)`.
---A server or a connection can stand in place of the node, and then a packet in place of the event.
---@overload fun(self: neap.Scope, event: string, callback: function): neap.Handle
---@overload fun(self: neap.Scope, node: neap.Node, event: string, callback: function): neap.Handle
---@overload fun(self: neap.Scope, source: neap.Server|neap.Connection, event: any, callback: function): neap.Handle
---@param ... any
---@return neap.Handle
function Scope:on(...) end

---Makes a handle, node, pool or asset end with this scope, or calls a function then. Returns `thing`.
---@generic T
---@param thing T
---@return T
function Scope:own(thing) end
