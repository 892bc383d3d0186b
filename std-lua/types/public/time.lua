---@meta _
-- Generated from Neap's source; edits here are lost.

---The game's clocks, in seconds. All but `real` stand still during a frame.
---@class neap.time
---@field now number Game time since the start, which follows `scale`.
---@field unscaled_now number Time since the start, whatever `scale` was.
---@field frame integer The number of this frame; 0 before the first.
---@field dt number The game time that this frame covers.
---@field unscaled_dt number The time that this frame covers, whatever `scale` is.
---@field fixed_dt number The length of a fixed step.
---@field scale neap.TimeScale Game seconds per real second, from the next frame on. The only field that can be set.
neap.time = {}

---Seconds on the system's steady clock, from an arbitrary start. It moves within a frame, and never goes back.
---@return number
function neap.time.real() end
