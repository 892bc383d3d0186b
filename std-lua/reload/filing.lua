-- Puts a finished run into the history and, during a reload, merges what it did into the heap.

jit.off(true, true)

local find_twins = require("reload.twins")
local history = require("reload.history")
local internals = require("reload.internals")
local limits = require("reload.limits")
local places = require("reload.places")

local NONE = places.NONE

---Turns the changes to the suspects into writes. Too many are left as they are, like play's.
---@param recording reload.Recording
---@return any[] flooded The objects with too many.
local function find_unseen_writes(recording)
  local flooded = {}
  for object, before in next, recording.suspects do
    local after = before and places.copy(object, limits.TABLE_ENTRIES)
    local keys = after and places.differences(before, after)
    if before and keys and #keys <= limits.PLACES then
      for _, key in ipairs(keys) do
        if not recording:has_written(object, key) then recording:note_write(object, key, before[key]) end
      end
    elseif before or recording.befores[object] then
      flooded[#flooded + 1] = object
    end
  end
  return flooded
end

---@param recording reload.Recording
local function drop_writes_that_did_not_happen(recording)
  for object, doubts in next, recording.doubts do
    for key in next, doubts do
      if rawequal(places.get(object, key), nil) then recording.befores[object][key] = nil end
    end
  end
end

---`lists[key] = lists[key] or {}` writes nothing if a table was there, which may be play's.
---@param recording reload.Recording
local function drop_tables_put_back(recording)
  for object, befores in next, recording.befores do
    local reads = recording.run.reads[object] or NONE
    for key, before in next, befores do
      if reads[key] and type(before) == "table" and rawequal(places.get(object, key), before) then
        befores[key] = nil
      end
    end
  end
end

---The new objects that are still to be copied, each with the place where it was first seen.
local pending, pending_count = {}, 0

---@param unvisited table<any, true>
local function reach(unvisited, value, holder, key)
  if not unvisited[value] then return end
  unvisited[value] = nil
  local is_named = type(key) == "string" or rawequal(key, places.VALUE)
  local at = pending_count
  pending[at + 1], pending[at + 2], pending[at + 3], pending_count =
    value, is_named and holder, is_named and key, at + 3
end

local function reach_cells(unvisited, closure)
  for index = 1, math.huge do
    local cell = internals.cell_of(closure, index)
    if not cell then break end
    reach(unvisited, cell)
  end
end

---@param recording reload.Recording
local function add_object(recording, twins, object, holder, holder_key)
  local fields, kept = places.copy(object, limits.TABLE_ENTRIES), twins[object] or object
  if not fields then return end
  local translated = twins == NONE and fields or {}
  for key, value in next, fields do
    reach(recording.fresh, key)
    reach(recording.fresh, value, kept, key)
    translated[twins[key] or key] = twins[value] or value
  end
  history.add_made(recording.run, kept, translated, holder or nil, holder_key or nil)
end

---Adds the run's writes, and a copy of each new object that they lead to, as its twin if it has one.
---@param recording reload.Recording
local function add_to_history(recording, twins)
  pending_count = 0
  for _, object in ipairs(recording.objects) do
    for key, before in next, recording.befores[object] do
      local value = places.get(object, key)
      reach(recording.fresh, key)
      reach(recording.fresh, value, object, key)
      if twins[key] then
        -- The twin is the real key, as in `subclasses[class] = true`.
        assert(recording.merge):discard(object, key)
        before = places.box(assert(recording.merge):played_value(object, twins[key]))
      end
      history.add_write(recording.run, object, twins[key] or key, twins[value] or value, places.unbox(before))
    end
  end
  local at = 0
  while at < pending_count do
    local object, holder, holder_key = pending[at + 1], pending[at + 2], pending[at + 3]
    pending[at + 1], pending[at + 2], pending[at + 3], at = false, false, false, at + 3
    if type(object) == "function" then
      reach_cells(recording.fresh, object)
    else
      add_object(recording, twins, object, holder, holder_key)
    end
  end
end

---@param recording reload.Recording
---@param merge reload.Merge
local function settle(recording, merge)
  for object, shown in next, recording.shown do
    for key in next, shown do
      merge:settle(object, key)
    end
  end
  for object, writes in next, recording.run.writes do
    for key in next, writes do
      merge:touch(object, key)
      merge:settle(object, key)
    end
  end
  for object, copy in next, recording.run.made do
    local earlier = history.old_maker(object)
    for _, key in ipairs(earlier and places.differences(earlier.made[object], copy) or NONE) do
      merge:touch(object, key)
      merge:settle(object, key)
    end
  end
end

---Puts twins in place of new objects where the engine and callbacks have stored them in older ones.
---@param recording reload.Recording
local function mend_leaks(recording, twins)
  for object, keys in next, recording.leaks do
    for key in next, keys[history.ALL] and places.copy(object) or keys do
      local value = places.get(object, key)
      if twins[key] then places.set(object, key, nil) end
      if twins[key] or twins[value] then places.set(object, twins[key] or key, twins[value] or value) end
    end
  end
end

---Files the run.
---@param recording reload.Recording
---@param reload? reload.Reload
---@param origin? reload.Origin
---@param start? table In a reload, a table that was made just before the run began.
return function(recording, reload, origin, start)
  local flooded = recording.suspects ~= NONE and find_unseen_writes(recording) or NONE
  drop_writes_that_did_not_happen(recording)
  drop_tables_put_back(recording)
  local twins = reload and find_twins(recording, reload, origin) or NONE
  add_to_history(recording, twins)
  history.reach(recording.run)
  for _, object in ipairs(flooded) do
    if history.records[object] then history.records[object].flooded_by = recording.run end
    if reload then reload.merge:hand_over_all(object) end
  end
  if not reload then return end
  settle(recording, reload.merge)
  if not next(twins) then return end
  mend_leaks(recording, twins)
  for new, old in next, recording.has_leaked_unseen and twins or NONE do
    reload.moves[new] = old
  end
  internals.redirect(twins, start)
end
