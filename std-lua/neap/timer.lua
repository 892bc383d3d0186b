local scope = require("core.scope")
local timers = require("core.timers")

---Timers on the game's clock, which live until they are cancelled. Inside a manager or a component,
---prefer `self:after` and `self:every`, which end with it.
---@class neap.timer
local timer = {}

---Calls `callback` once, `seconds` from now.
---@param seconds neap.NonNegative
---@param callback fun(timer: neap.Handle)
---@param options? neap.AfterOptions
---@return neap.Handle
function timer.after(seconds, callback, options) return (timers.after(scope.ambient, seconds, callback, options)) end

---Calls `callback` every `seconds`. It never drifts, and catches up after a long frame.
---@param seconds neap.Period
---@param callback fun(timer: neap.Handle)
---@param options? neap.EveryOptions
---@return neap.Handle
function timer.every(seconds, callback, options) return (timers.every(scope.ambient, seconds, callback, options)) end

---Calls `callback` once, `frames` frames from now, whatever the time scale is.
---@param frames neap.Frames
---@param callback fun(timer: neap.Handle)
---@param options? neap.AfterOptions
---@return neap.Handle
function timer.after_frames(frames, callback, options) -- luacheck: ignore options
  return (timers.after_frames(scope.ambient, frames, callback))
end

---Asks `predicate` once a frame, and calls `callback` the first time that it holds.
---@param predicate fun(): any
---@param callback fun(timer: neap.Handle)
---@param options? neap.AfterOptions
---@return neap.Handle
function timer.when(predicate, callback, options) -- luacheck: ignore options
  return (timers.when(scope.ambient, predicate, callback))
end

return timer
