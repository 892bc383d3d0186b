-- What loading wrote where, so that any place's value can be told as of any top-level statement.
--
-- Runs are ordered by when they finished, on two clocks:
-- `was`, in the old load, which the game is playing with, and `at`, in the new load, which a reload is
-- working out. Between reloads the two are equal. During one, a new run has no `was`, a retired run
-- has no `at`, and a run that has not been reached yet has the `at` that it had before.

jit.off(true, true)

local places = require("reload.places")

local unbox, NONE = places.unbox, places.NONE

---The runs that write one place: those of the old load in its order, then the new ones.
---@class reload.Writers
---@field [integer] reload.Run
---@field reload? number When the reload began that the next two are about.
---@field reached? reload.Run The last that the new load has passed.
---@field pending? integer No later one is still to be reached.

---Its tables are `places.NONE` until they have an entry.
---@class reload.Record
---@field maker? reload.Run None if play or the engine made the object.
---@field remaker? reload.Run The new run that has made it again.
---@field writers table<any, reload.Writers> By key.
---@field base table The values from before the first write, for an object with no maker.
---@field appenders table<reload.Script, true> The scripts that wrote to its list part.
---@field found table<reload.Script, table<any, reload.Found>> What a script overwrote where play had been first.
---@field holder? any The object in which its maker put it.
---@field holder_key? any
---@field flooded_by? reload.Run A run that wrote more to it than is recorded.

---@class reload.Found
---@field value any
---@field instead_of any What loading had left there.

local history = {}

---As keys of reads: all of a table's entries, and the length of its list.
history.ALL, history.LENGTH = {}, {}

---@type table<any, reload.Record>
local records = {}
history.records = records

local Record = { __index = { writers = NONE, base = NONE, appenders = NONE, found = NONE } }

local clock = 0
---The time at which the reload that is going on began.
---@type number?
local began

---Where the new load has put writers in another order.
---@type table<reload.Writers, true>
local reordered = {}
---The latest time in the old load that the new one has passed.
local furthest = 0
---The objects with writers that this reload follows.
local followed = {}

local function record_of(object)
  local record = records[object]
  if not record then
    record = setmetatable({}, Record)
    records[object] = record
  end
  return record
end

---Whether a run of the old load is still to be reached by the reload.
---@param run reload.Run
function history.is_pending(run) return began ~= nil and run.at ~= nil and run.at <= began end
local is_pending = history.is_pending

---@param writers reload.Writers
local function follow(object, writers)
  if writers.reload == began then return end
  local reached
  for _, run in ipairs(writers) do
    if run.at and run.at > (reached and reached.at or began) then reached = run end
  end
  writers.reload, writers.reached, writers.pending, followed[object] = began, reached, #writers, true
end

---@param record reload.Record
---@param writer? reload.Run
---@param maker? reload.Run
local function value_from(record, writer, maker, object, key)
  if writer then return unbox(writer.writes[object][key]), writer end
  if maker then return maker.made[object][key] end
  return record.base[key]
end

---The value of a place in the old load: just before the time `limit`, or at the end.
---@param limit? number
function history.old_value(object, key, limit)
  local record = records[object]
  if not record then return nil end
  local writers = record.writers[key] or NONE
  local low, high = 0, #writers
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if (writers[middle].was or math.huge) < (limit or math.huge) then
      low = middle
    else
      high = middle - 1
    end
  end
  return (value_from(record, writers[low], record.maker, object, key))
end

---The value of a place at the point that loading has reached, and the run that wrote it.
---@return any, reload.Run?
function history.value_so_far(object, key)
  local record = records[object]
  if not record then return nil end
  local writers = record.writers[key]
  if writers and began then follow(object, writers) end
  local writer = writers and (began and writers.reached or not began and writers[#writers]) or nil
  return value_from(record, writer, record.remaker or record.maker, object, key)
end

---The value of a place at the end of the new load, if the runs that are pending stay as they are.
function history.new_value(object, key)
  local record = records[object]
  local writers = record and record.writers[key]
  if writers then
    follow(object, writers)
    while writers.pending > 0 and not is_pending(writers[writers.pending]) do
      writers.pending = writers.pending - 1
    end
    if writers.pending > 0 then return (unbox(writers[writers.pending].writes[object][key])) end
  end
  return (history.value_so_far(object, key))
end

---The run of the old load that made an object.
---@return reload.Run?
function history.old_maker(object)
  local maker = records[object] and records[object].maker
  return maker and maker.was and maker or nil
end

---Whether an object's maker has been retired, and nothing has made it again.
function history.is_orphan(object)
  local record = records[object]
  return record ~= nil and record.maker ~= nil and not record.maker.at and not record.remaker
end

---Whether loading has anything to say about a place.
function history.covers(object, key)
  local record = records[object]
  return record ~= nil and (record.maker or record.writers[key]) ~= nil
end

---What retired runs had put in a place, earliest first.
---@return any[]
function history.retired_values(object, key)
  local record, values = records[object], {}
  if not record then return values end
  if history.is_orphan(object) then values[1] = record.maker.made[object][key] end
  for _, run in ipairs(record.writers[key] or NONE) do
    if not run.at then values[#values + 1] = unbox(run.writes[object][key]) end
  end
  return values
end

---Every key that the old or the new load has given a value.
---@return table<any, true>
function history.keys(object)
  local record, keys = records[object], {}
  local made, remade = record.maker and record.maker.made[object], record.remaker and record.remaker.made[object]
  for _, source in ipairs({ record.writers, made or NONE, remade or NONE }) do
    for key in next, source do
      keys[key] = true
    end
  end
  return keys
end

---Notes that a script met `value` in a place, if that is not what loading had left there.
---@param script reload.Script
function history.note_found(script, object, key, value)
  if not history.covers(object, key) then return end
  local expected, writer = history.value_so_far(object, key)
  if places.is_same(value, expected) or (writer and writer.script == script) then return end
  places.row(places.own(records[object], "found"), script)[key] = { value = value, instead_of = expected }
end

---@param run reload.Run
function history.add_write(run, object, key, value, before)
  local record = record_of(object)
  local writes, writers = places.row(places.own(run, "writes"), object), record.writers[key]
  if not writers then
    if not record.maker and not rawequal(before, nil) then places.own(record, "base")[key] = before end
    places.own(record, "writers")[key] = { run }
  elseif rawequal(writes[key], nil) then
    writers[#writers + 1] = run
  end
  writes[key] = places.box(value)
  if places.is_index(key) then places.own(record, "appenders")[run.script] = true end
end

---@param run reload.Run
function history.add_made(run, object, copy, holder, holder_key)
  local record = record_of(object)
  places.own(run, "made")[object] = copy
  record[record.maker and "remaker" or "maker"], record.holder, record.holder_key = run, holder, holder_key
end

---Makes a run the latest of the load that is going on.
---@param run reload.Run
function history.reach(run)
  clock = clock + 1
  run.at = clock
  if not began then
    run.was = clock
    return
  end
  local is_displaced = not run.was or run.was < furthest
  furthest = math.max(furthest, run.was or 0)
  for object, writes in next, run.writes do
    for key in next, (is_displaced or followed[object]) and writes or NONE do
      local writers = records[object].writers[key]
      if writers.reload == began then writers.reached = run end
      if is_displaced and writers[2] then reordered[writers] = true end
    end
  end
end

---@param writers reload.Writers
local function drop_forgotten(writers)
  local count = 0
  for index, run in ipairs(writers) do
    writers[index] = nil
    if not run.is_forgotten then
      count = count + 1
      writers[count] = run
    end
  end
  writers.reload, writers.reached = nil, nil
end

---Takes runs out of the history.
---@param runs reload.Run[]
function history.forget(runs)
  local written, objects = {}, {}
  for _, run in ipairs(runs) do
    for object, writes in next, run.writes do
      objects[object] = true
      for key in next, writes do
        places.row(written, object)[key] = true
      end
    end
    for object in next, run.made do
      local record = records[object]
      objects[object] = true
      if record.maker == run then record.maker = record.remaker end
      record.remaker = nil
    end
    run.is_forgotten, run.writes, run.made = true, nil, nil
  end
  for object in next, objects do
    local record = records[object]
    for key in next, written[object] or NONE do
      drop_forgotten(record.writers[key])
      if not record.writers[key][1] then
        record.writers[key] = nil
        if record.base ~= NONE then record.base[key] = nil end
      end
    end
    if record.flooded_by and record.flooded_by.is_forgotten then record.flooded_by = nil end
    if not record.maker and rawequal(next(record.writers), nil) then records[object] = nil end
  end
end

function history.begin_reload()
  clock = clock + 1
  began, furthest = clock, 0
end

---Ends a reload. First give each run that stays the same time on both clocks.
---@param dropped reload.Run[] The retired runs or, if the reload has failed, the new ones.
function history.end_reload(dropped)
  began = nil
  history.forget(dropped)
  for writers in next, reordered do
    table.sort(writers, function(a, b) return a.was < b.was end)
  end
  reordered, followed = {}, {}
end

return history
