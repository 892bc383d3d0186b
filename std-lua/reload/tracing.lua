-- Switches the tracer from one recording to another, and the JIT off for as long as there is one.

jit.off(true, true)

local Recording = require("reload.recording")
local history = require("reload.history")
local internals = require("reload.internals")
local limits = require("reload.limits")
local listeners = require("reload.listeners")
local places = require("reload.places")

---How the engine's chunks are named, and the one that only stands between a game and the standard library.
local ENGINE_PREFIX, LIBRARY_NAME = "=neap:", "=neap:core.sandbox"

local tracing = {}

---The recording of the statement that is running, if any.
---@type reload.Recording?
tracing.current = nil

---Whether it was this module that switched the JIT off.
local has_stopped_jit = false

---Throws compiled code away, and lets no more be compiled.
function tracing.stop_jit()
  if not jit.status() then return end
  has_stopped_jit = true
  jit.off()
  jit.flush()
end

---Lets code be compiled again.
function tracing.release_jit()
  if has_stopped_jit then jit.on() end
  has_stopped_jit = false
end

---Gives up following a statement that does too much. What it is likely to change is compared afterwards.
local function give_up()
  local recording = assert(tracing.current)
  internals.set_tracer(nil)
  recording.tracer, recording.room, recording.has_leaked_unseen = nil, math.huge, true
  local suspects = table.move(recording.objects, 1, #recording.objects, 2, { recording.run.environment })
  for _, cell in ipairs(recording.statement and recording.statement.cells or places.NONE) do
    recording:read(cell, places.VALUE)
    suspects[#suspects + 1] = cell
    local value = internals.get_cell(cell)
    if history.records[value] and history.records[value].maker then suspects[#suspects + 1] = value end
  end
  for _, suspect in ipairs(suspects) do
    recording:suspect(suspect)
  end
  tracing.release_jit()
end
Recording.on_full = give_up

---Gives a recording its tracer. With no statement, it only prepares for undoing what callbacks do.
---@param recording reload.Recording
function tracing.prepare(recording)
  local callback = recording.merge and listeners.callback or listeners.first_callback
  local engine = recording.merge and listeners.engine or listeners.first_engine
  local slots =
    { listeners.statement, callback, engine, recording.fresh, history.records, ENGINE_PREFIX, LIBRARY_NAME, give_up }
  recording.tracer = internals.new_tracer(slots, limits.STEPS, recording.statement and recording.statement.proto)
end

---Makes `recording` the current one, and returns the one that was.
---@param recording? reload.Recording
---@return reload.Recording?
function tracing.switch_to(recording)
  internals.set_tracer(nil)
  local previous = tracing.current
  tracing.current = recording
  listeners.report_to(recording)
  if recording and recording.tracer then
    tracing.stop_jit()
    internals.set_tracer(recording.tracer)
  end
  return previous
end

return tracing
