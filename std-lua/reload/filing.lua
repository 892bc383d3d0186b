-- Puts a finished run into the history and, during a reload, merges what it did into the heap.

jit.off(true, true)

local find_twins = require("reload.twins")
local history = require("reload.history")
local internals = require("reload.internals")
local limits = require("reload.limits")
local places = require("reload.places")

local NONE = {}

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
---@return reload.PlaceMap values What is now in the places that it wrote.
local function written_values(recording)
  local values = {}
  for object, befores in next, recording.befores do
    local doubts = recording.doubts[object] or NONE
    values[object] = {}
    for key in next, befores do
      local value = places.get(object, key)
      values[object][key] = value
      if doubts[key] and rawequal(value, nil) then befores[key] = nil end
    end
  end
  return values
end

---Copies each new object that the run's writes lead to, as its twin if it has one.
---@param recording reload.Recording
---@param values reload.PlaceMap
local function add_made(recording, values, twins)
  local unvisited, pending = recording.fresh, {}
  local function reach(value, holder, key)
    if not unvisited[value] then return end
    unvisited[value] = nil
    local is_named = holder and (type(key) == "string" or rawequal(key, places.VALUE))
    pending[#pending + 1] = { object = value, home = is_named and { object = holder, key = key } or nil }
  end
  local function translate(holder, fields)
    local translated = {}
    for key, value in next, fields do
      reach(key)
      reach(value, holder, key)
      translated[twins[key] or key] = twins[value] or value
    end
    return translated
  end

  for _, object in ipairs(recording.objects) do
    translate(object, values[object])
  end
  for _, item in ipairs(pending) do
    local object = item.object
    if type(object) == "function" then
      for index = 1, math.huge do
        local cell = internals.cell_of(object, index)
        if not cell then break end
        reach(cell)
      end
    else
      local fields, kept = places.copy(object, limits.TABLE_ENTRIES), twins[object] or object
      if fields then
        history.add_made(recording.run, kept, translate(kept, fields))
        history.records[kept].home = item.home
      end
    end
  end
end

---@param recording reload.Recording
---@param values reload.PlaceMap
local function add_writes(recording, values, twins)
  for object, befores in next, recording.befores do
    for key, before in next, befores do
      local value = values[object][key]
      if twins[key] then
        -- The twin is the real key, as in `subclasses[class] = true`.
        assert(recording.merge):discard(object, key)
        before = places.box(assert(recording.merge):played_value(object, twins[key]))
      end
      history.add_write(recording.run, object, twins[key] or key, twins[value] or value, places.unbox(before))
    end
  end
end

---@param recording reload.Recording
---@param merge reload.Merge
local function settle(recording, merge)
  local function merge_place(object, key)
    merge:touch(object, key)
    merge:settle(object, key)
  end
  for object, shown in next, recording.shown do
    for key in next, shown do
      if not rawequal(key, history.ALL) and not rawequal(key, history.LENGTH) then merge:settle(object, key) end
    end
  end
  for object, writes in next, recording.run.writes do
    for key in next, writes do
      merge_place(object, key)
    end
  end
  for object, copy in next, recording.run.made do
    local earlier = history.maker(object, "was")
    for _, key in ipairs(earlier and places.differences(earlier.made[object], copy) or NONE) do
      merge_place(object, key)
    end
  end
end

---Files the run. `start` is a table that was made just before it began.
---@param recording reload.Recording
---@param start table
---@return table twins The old object that is kept in place of each new one.
return function(recording, start)
  local run, merge = recording.run, recording.merge
  local flooded = find_unseen_writes(recording)
  local values = written_values(recording)
  local twins = merge and find_twins(recording.fresh, recording.objects, values) or NONE
  run.at = history.tick()
  run.was = not merge and run.at or nil
  add_made(recording, values, twins)
  add_writes(recording, values, twins)
  for _, object in ipairs(flooded) do
    if history.records[object] then history.records[object].flooded_by = run end
    if merge then merge:hand_over_all(object) end
  end
  if merge then
    settle(recording, merge)
    internals.redirect(twins, start)
  end
  return twins
end
