-- What the Profiler view asks.

local capture = require("profiler.capture")
local native = require("native.profiler")

local profiler = {}

---Costs are averaged over this many frames.
local AVERAGED_FRAMES = 120
local MAX_PATHS = 200

---The number of the frame of the last snapshot.
---@type integer?
local snapshot_frame
local snapshot_bytes = 0

---Switches the profiler on, unless it is; it goes off by itself unless this is asked now and then. Gives the frames
---from the number `first` on, or all if there is no such frame yet, but only the `most` latest.
---@param arguments { first: integer?, most: integer? }
---@return { oldest: integer, frames: table[] }
function profiler.follow(arguments)
  capture.start()
  local oldest, latest = native.kept()
  local first = arguments.first and arguments.first <= latest and arguments.first or 0
  return { oldest = oldest, frames = native.frames(math.max(first, latest + 1 - (arguments.most or math.huge))) }
end

---Switches it off. What it has measured can still be asked for.
---@return {}
function profiler.stop()
  capture.stop()
  return {}
end

---The time and allocation of each stage and owner: in one frame, or on average in the latest.
---@param arguments { frame: integer? }
---@return table[]
function profiler.costs(arguments)
  local _, latest = native.kept()
  -- Frame 0 is main.lua.
  local first = math.max(latest - AVERAGED_FRAMES + 1, math.min(latest, 1))
  return (native.costs(arguments.frame or first, arguments.frame or latest))
end

---The hottest lines, and where the JIT gave up.
---@return table
function profiler.findings() return (capture.findings()) end

---Counts hot spots afresh.
---@return {}
function profiler.clear_samples()
  native.clear_samples()
  return {}
end

---Looks at all that is alive, and tells what has grown since the last time, or at first since nothing.
---@return table
function profiler.snapshot()
  local total, growth = native.snapshot(require("profiler.roots")(), MAX_PATHS)
  local answer = { bytes = total.bytes, objects = total.objects, grew = total.bytes - snapshot_bytes, paths = growth }
  answer.frame, answer.since = require("core.clock").frame, snapshot_frame
  snapshot_frame, snapshot_bytes = answer.frame, total.bytes
  return answer
end

---The text of a Chrome trace of the frames that are kept.
---@return string
function profiler.trace() return (native.trace(capture.findings())) end

return profiler
