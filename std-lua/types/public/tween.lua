---@meta _
-- Generated from Neap's source; edits here are lost.

---Changes fields over time. Its methods do nothing once it has ended.
---@class neap.Tween: neap.Handle
---@field time number Seconds played, over all its legs and without the delay. Read-only.
---@field duration number Seconds of all its legs; 0 for one that goes by speed and has not started. Read-only.
---@field reversed boolean Whether it is playing backward. Read-only.
local Tween = {}

---Jumps to `time`, counted from the end of the delay, and sets the fields. No callback runs.
---@param time neap.NonNegative
function Tween:seek(time) end

---Turns round. A tween that gets back to its start ends there, and calls `on_complete`.
function Tween:reverse() end

---Goes to its end now, with the calls on the way and `on_complete`. One that loops for ever ends with its current leg.
function Tween:complete() end

---Changing numbers and colours over time. These tweens run on the clock of their target's node, if it has
---one, and are cancelled when the target ends. Inside a manager or a component, `self:tween` also ends with it.
---@class neap.tween
neap.tween = {}

---Takes fields of a node, a part of one, a component or any table to `values`. It takes them over from older tweens.
---@param target table
---@param seconds neap.NonNegative The length of one leg.
---@param values table The end values, by field: numbers, colours, lists of numbers, or tables of these.
---@param options neap.TweenOptions?
---@return neap.Tween
function neap.tween.to(target, seconds, values, options) end

---Makes an empty sequence, which starts in the next frame. It runs on the clock of its first target.
---@param options neap.SequenceOptions?
---@return neap.Sequence
function neap.tween.sequence(options) end

---How far a curve has come at `t`, which counts as clamped to 0..1.
---@param ease neap.Ease
---@param t number
---@return number
function neap.tween.ease(ease, t) end
