---@meta native.profiler
-- Generated from Neap's source; edits here are lost.

---@class native.profiler
local native = {}

---Starts measuring afresh, to keep so many frames. Compiled code must then be flushed, as after `stop`.
---@param frames integer
function native.start(frames) end

---Stops measuring, and keeps what has been.
function native.stop() end

---While it is on, lets the JIT try again what it has given up on, so that it says why.
function native.retry_compiling() end

---The numbers of the oldest and the latest frame that are kept, or 0.
---@return number
---@return number
function native.kept() end

---The kept frames from the number `first` on.
---@param first integer
---@return table
function native.frames(first) end

---What each stage and owner cost in these frames, the slowest first.
---@param first integer
---@param last integer
---@return table
function native.costs(first, last) end

---The hottest lines, and how many samples there are of all.
---@param most integer
---@return table
---@return number
function native.hot_spots(most) end

---Forgets the samples.
function native.clear_samples() end

---In one of the JIT's events: the innermost file and line of a script, and the name of what that line is calling.
---@return string?
---@return integer
---@return string?
function native.recorded_place() end

---LuaJIT's name for a reason to give up on a trace.
---@param code integer
---@return string
function native.abort_name(code) end

---LuaJIT's name for an instruction.
---@param code integer
---@return string
function native.bytecode_name(code) end

---Walks all that is alive from lists of objects, each with a `name` and perhaps `is_engine`. Gives the total,
---and the paths that have grown most since the last time.
---@param roots table
---@param most integer
---@return table
---@return table
function native.snapshot(roots, most) end

---The kept frames as the text of a Chrome trace.
---@param other_data any
---@return string
function native.trace(other_data) end

---The number by which a stage or an owner of hooks is known, until the next `start`.
---@param kind string
---@param name string
---@return integer
function native.label(kind, name) end

---What follows belongs to a new frame.
function native.begin_frame() end

---A stage begins.
---@param stage integer
function native.enter(stage) end

---The frame's scripts have come to an end, or to a failure.
function native.leave() end

---The hooks of so many instances of an owner begin. With none, those that ran have ended.
---@param owner integer?
---@param instances integer
function native.own(owner, instances) end

return native
