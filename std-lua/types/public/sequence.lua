---@meta _
-- Generated from Neap's source; edits here are lost.

---Steps on one timeline. It starts in the next frame, and takes no more steps after that.
---A step is the arguments of `neap.tween.to`, or another sequence, whose own handle then ends.
---@class neap.Sequence: neap.Tween
local Sequence = {}

---Adds a step after all the others.
---@param target table What to change, or a sequence.
---@param seconds neap.NonNegative?
---@param values table? The end values, by field.
---@param options neap.StepOptions?
---@return neap.Sequence
function Sequence:append(target, seconds, values, options) end

---Adds a step that starts together with the one that was added last.
---@param target table What to change, or a sequence.
---@param seconds neap.NonNegative?
---@param values table? The end values, by field.
---@param options neap.StepOptions?
---@return neap.Sequence
function Sequence:join(target, seconds, values, options) end

---Adds a step that starts `time` seconds into the sequence. The others stay where they are.
---@param time neap.NonNegative
---@param target table What to change, or a sequence.
---@param seconds neap.NonNegative?
---@param values table? The end values, by field.
---@param options neap.StepOptions?
---@return neap.Sequence
function Sequence:insert(time, target, seconds, values, options) end

---Adds a pause after all the steps.
---@param seconds neap.NonNegative
---@return neap.Sequence
function Sequence:wait(seconds) end

---Adds a call after all the steps. It is made whenever the sequence passes it going forward.
---@param callback fun(sequence: neap.Sequence)
---@return neap.Sequence
function Sequence:call(callback) end
