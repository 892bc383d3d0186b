---@meta native.time
-- Generated from Neap's source; edits here are lost.

---@class native.time
local native = {}

---Seconds since 1970.
---@return number
function native.unix() end

---Seconds of processor time.
---@return number
function native.cpu() end

---Now, unscaled now, frame, dt, unscaled dt, fixed dt, and this frame's number of fixed steps.
---@return number
---@return number
---@return integer
---@return number
---@return number
---@return number
---@return integer
function native.read() end

---Sets the scale of the frames to come.
---@param scale number
function native.set_scale(scale) end

---Sets an alarm on line 1 (scaled time), 2 (unscaled time) or 3 (frames).
---@param id integer
---@param line integer
---@param due number
---@param order number
---@param catch_up boolean
function native.set_alarm(id, line, due, order, catch_up) end

---Stops an alarm.
---@param id integer
function native.clear_alarm(id) end

---Begins a pass over the alarms that are due.
function native.begin_alarms() end

---The next alarm of the pass.
---@return integer?
function native.next_alarm() end

---@class neap.time
native.public = {}

---Seconds on the system's steady clock, from an arbitrary start. It moves within a frame, and never goes back.
---@return number
function native.public.real() end

return native
