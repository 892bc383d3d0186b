-- What loading wrote where, so that any place's value can be told as of any top-level statement.
--
-- A run is one execution of one statement. Runs are ordered by when they finished, on two clocks:
-- `was`, in the load that the game is playing with, and `at`, in the load that a reload is working
-- out. Between reloads the two are equal. During one, a new run has no `was`, and a retired run no `at`.

jit.off(true, true)

local places = require("reload.places")

local unbox = places.unbox

---@class reload.Run
---@field script reload.Script
---@field was? number
---@field at? number
---@field reads reload.PlaceMap True for each place that it read, with the keys `history.ALL` and `history.LENGTH`.
---@field writes reload.PlaceMap The boxed value that it left in each place of an object that it did not make.
---@field made reload.PlaceMap A copy of each object that it made, as it left it.
---@field calls table<reload.Identity, true> The functions that it called.
---@field requires reload.Script[]
---@field environment table Its globals.
---@field next_environment table Those of the next statement, which differ after `setfenv(1, ...)`.
---@field has_returned? boolean
---@field failure? Failure
---@field has_callbacks? boolean Whether it made the engine call the game's code.
---@field effects reload.Effects

---@class reload.Record
---@field writers table<any, reload.Run[]> By key.
---@field makers reload.Run[] None if play or the engine made the object. Two while a reload makes it again.
---@field base table The boxed values from before the first write, for an object with no maker.
---@field appenders table<reload.Script, true> The scripts that wrote to its list part.
---@field found? table<reload.Script, table<any, { value: any, instead_of: any }>>
---What a script overwrote where play had been first, by key.
---@field home? { object: any, key: any } Where its maker put it.
---@field flooded_by? reload.Run A run that wrote more to it than is recorded.

local history = {}

---As keys of reads: all of a table's entries, and which of its list positions are taken.
history.ALL, history.LENGTH = {}, {}

---Added to `was` to give the `at` of a run that a reload has not reached yet.
history.PENDING = 2 ^ 40

---@type table<any, reload.Record>
local records = {}
history.records = records

local NONE = {}
local clock = 0

---@param script reload.Script
---@param environment table
---@return reload.Run
function history.new_run(script, environment)
  local run = { script = script, reads = {}, writes = {}, made = {}, calls = {}, requires = {} }
  run.environment, run.next_environment = environment, environment
  return run
end

---The time for a run that has just finished.
function history.tick()
  clock = clock + 1
  return clock
end

---@return reload.Record
function history.record(object)
  local record = records[object]
  if not record then
    record = { writers = {}, makers = {}, base = {}, appenders = {} }
    records[object] = record
  end
  return record
end

---The run that made an object on one clock.
---@param time "was"|"at"
---@return reload.Run?
function history.maker(object, time)
  local record = records[object]
  for _, run in ipairs(record and record.makers or NONE) do
    if run[time] then return run end
  end
end

---Whether an object's maker has been retired, and nothing has made it again.
function history.is_orphan(object) return history.maker(object, "was") ~= nil and not history.maker(object, "at") end

---Whether loading has anything to say about a place.
function history.covers(object, key)
  local record = records[object]
  return record ~= nil and (record.makers[1] or record.writers[key]) ~= nil
end

---The value of a place before the time `limit` (by default, after loading), and the run that wrote it.
---@param time "was"|"at"
---@param limit? number
---@return any, reload.Run?
function history.value(object, key, time, limit)
  local record = records[object]
  if not record then return nil end
  limit = limit or math.huge
  local latest, latest_time = nil, 0
  for _, run in ipairs(record.writers[key] or NONE) do
    local run_time = run[time]
    if run_time and run_time < limit and run_time > latest_time then
      latest, latest_time = run, run_time
    end
  end
  if latest then return unbox(latest.writes[object][key]), latest end
  local maker = history.maker(object, time) or record.makers[1]
  if maker then return maker.made[object][key] end
  return unbox(record.base[key])
end

---What retired runs had put in a place, earliest first.
---@return any[]
function history.retired_values(object, key)
  local record, values, retired = records[object], {}, {}
  if not record then return values end
  if history.is_orphan(object) then values[1] = record.makers[1].made[object][key] end
  for _, run in ipairs(record.writers[key] or NONE) do
    if not run.at then retired[#retired + 1] = run end
  end
  table.sort(retired, function(a, b) return a.was < b.was end)
  for _, run in ipairs(retired) do
    values[#values + 1] = unbox(run.writes[object][key])
  end
  return values
end

---Every key that loading has given a value, on either clock.
---@return table<any, true>
function history.keys(object)
  local record, keys = records[object], {}
  for key in next, record.writers do
    keys[key] = true
  end
  for _, maker in ipairs(record.makers) do
    for key in next, maker.made[object] do
      keys[key] = true
    end
  end
  return keys
end

---Notes that a script met `value` in a place, if that is not what loading had left there.
---@param script reload.Script
function history.note_found(script, object, key, value)
  if not history.covers(object, key) then return end
  local expected, writer = history.value(object, key, "at", history.PENDING)
  if places.is_same(value, expected) or (writer and writer.script == script) then return end
  local record = records[object]
  record.found = record.found or {}
  places.row(record.found, script)[key] = { value = value, instead_of = expected }
end

---@param run reload.Run
function history.add_write(run, object, key, value, before)
  local record = history.record(object)
  if not history.covers(object, key) then record.base[key] = places.box(before) end
  local writes = places.row(run.writes, object)
  if rawequal(writes[key], nil) then table.insert(places.row(record.writers, key), run) end
  writes[key] = places.box(value)
  if places.is_index(key) then record.appenders[run.script] = true end
end

---@param run reload.Run
function history.add_made(run, object, copy)
  run.made[object] = copy
  table.insert(history.record(object).makers, run)
end

local function remove(list, item)
  for index = #list, 1, -1 do
    if list[index] == item then return table.remove(list, index) end
  end
end

local function drop_if_empty(object, run)
  local record = records[object]
  if record.flooded_by == run then record.flooded_by = nil end
  if not record.makers[1] and rawequal(next(record.writers), nil) then records[object] = nil end
end

---Takes a run out of the history.
---@param run reload.Run
function history.forget(run)
  for object, writes in next, run.writes do
    local record = records[object]
    for key in next, writes do
      remove(record.writers[key], run)
      if not record.writers[key][1] then
        record.writers[key], record.base[key] = nil, nil
      end
    end
    drop_if_empty(object, run)
  end
  for object in next, run.made do
    remove(records[object].makers, run)
    drop_if_empty(object, run)
  end
  run.writes, run.made = {}, {}
end

return history
