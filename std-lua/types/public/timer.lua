---@meta _
-- Generated from Neap's source; edits here are lost.

---Timers on the game's clock, which live until they are cancelled. Inside a manager or a component,
---prefer `self:after` and `self:every`, which end with it.
---@class neap.timer
neap.timer = {}

---Calls `callback` once, `seconds` from now.
---@param seconds neap.NonNegative
---@param callback fun(timer: neap.Handle)
---@param options neap.AfterOptions?
---@return neap.Handle
function neap.timer.after(seconds, callback, options) end

---Calls `callback` every `seconds`. It never drifts, and catches up after a long frame.
---@param seconds neap.Period
---@param callback fun(timer: neap.Handle)
---@param options neap.EveryOptions?
---@return neap.Handle
function neap.timer.every(seconds, callback, options) end

---Calls `callback` once, `frames` frames from now, whatever the time scale is.
---@param frames neap.Frames
---@param callback fun(timer: neap.Handle)
---@param options neap.AfterOptions?
---@return neap.Handle
function neap.timer.after_frames(frames, callback, options) end

---Asks `predicate` once a frame, and calls `callback` the first time that it holds.
---@param predicate fun(): any
---@param callback fun(timer: neap.Handle)
---@param options neap.AfterOptions?
---@return neap.Handle
function neap.timer.when(predicate, callback, options) end
