-- The changes that one reload makes to the heap, and their undoing.
--
-- A place has three values: what the old load left there, what the new load leaves, and what play has
-- made of it. It ends with the new load's if the two loads differ, and with play's otherwise. While a
-- statement runs again, the places that it looks at are made to show what a fresh load would have
-- there at that point, and are settled again afterwards.
--
-- A table that a statement goes through as a whole is held in that state for the statements after it.
-- Otherwise a thousand of them that each add to one list would take a million steps.

jit.off(true, true)

local history = require("reload.history")
local places = require("reload.places")

local box, unbox, is_same, row, NONE = places.box, places.unbox, places.is_same, places.row, places.NONE

---@class reload.Hold
---@field script reload.Script For whose statements the table is shown.
---@field which table `history.ALL`, or `history.LENGTH` for its list part.

---@class reload.Merge
---@field touched reload.PlaceMap The places whose history has changed.
---@field held table<table, reload.Hold>
---@field package played reload.PlaceMap Play's boxed value, for places that may show another.
---@field package originals reload.PlaceMap The boxed value from before the reload, for places that may have changed.
---@field package copies reload.PlaceMap The same for whole tables; `originals` is older and overrides it.
---@field package undoers function[]
local Merge = {}
Merge.__index = Merge

---@return reload.Merge
function Merge.new()
  return setmetatable({ touched = {}, held = {}, played = {}, originals = {}, copies = {}, undoers = {} }, Merge)
end

---Has `undo` called if the reload fails. Such calls are made in reverse order.
---@param undo function
function Merge:on_failure(undo) self.undoers[#self.undoers + 1] = undo end

---Prepares for undoing a change to a place.
function Merge:remember(object, key)
  if self.copies[object] then return end
  local originals = row(self.originals, object)
  if rawequal(originals[key], nil) then originals[key] = box(places.get(object, key)) end
end

---Prepares for undoing any change to an object.
function Merge:remember_all(object) self.copies[object] = self.copies[object] or places.copy(object) end

---Sets aside `value`, which is play's, before a place is changed by loading.
function Merge:set_aside(object, key, value)
  self:remember(object, key)
  local played = row(self.played, object)
  if rawequal(played[key], nil) then played[key] = box(value) end
end

---From now on, what is in a place is play's.
function Merge:hand_over(object, key)
  local played = self.played[object]
  if played then played[key] = nil end
end

function Merge:hand_over_all(object)
  self.played[object], self.held[object] = nil, nil
end

---Empties a place whose key is a new object that is being given up.
function Merge:discard(object, key)
  places.set(object, key, nil)
  row(self.played, object)[key], row(self.originals, object)[key] = nil, nil
end

function Merge:played_value(object, key)
  local played = self.played[object]
  if played and not rawequal(played[key], nil) then return unbox(played[key]) end
  return places.get(object, key)
end

function Merge:set(object, key, value)
  local current = places.get(object, key)
  if is_same(current, value) then return end
  self:set_aside(object, key, current)
  places.set(object, key, value)
end

function Merge:touch(object, key) row(self.touched, object)[key] = true end

---Whether the edit changes what loading leaves in a place, and the new value.
---@return boolean, any
function Merge.edit_of(object, key)
  if not history.covers(object, key) then return false end
  local new = history.new_value(object, key)
  return not is_same(new, history.old_value(object, key)), new
end

---Whether a place counts as a script's own, which its statements see without play's changes.
---@param record reload.Record
---@param script reload.Script
local function is_own(record, key, script)
  if record.flooded_by and record.flooded_by.at and not record.writers[key] then return false end
  if record.maker and record.maker.script == script then return true end
  if places.is_index(key) then return record.appenders[script] == true end
  for _, run in ipairs(record.writers[key] or NONE) do
    if run.script == script then return true end
  end
  return false
end

---Makes a place show what a statement of `script` is to see there now.
---@param script reload.Script
---@param is_scan? boolean Whether the statement goes through the table, and does not ask for this key.
function Merge:show(object, key, script, is_scan)
  if not history.covers(object, key) then return end
  local record = history.records[object]
  local value, writer = history.value_so_far(object, key)
  local played, loaded = self:played_value(object, key), history.old_value(object, key)
  if not is_same(played, loaded) and not Merge.edit_of(object, key) then
    -- What only play ever set stays in sight: a statement that asks for it by name needs it.
    local is_only_played = rawequal(loaded, nil) and rawequal(value, nil) and not is_scan
    if is_only_played or not is_own(record, key, script) then value = played end
  end
  local found = (record.found[script] or NONE)[key]
  if found and is_same(found.instead_of, value) and not (writer and writer.script == script) then
    value = found.value
  end
  self:set(object, key, value)
end

---Whether a scan of `which` takes in a key.
local function is_scanned(which, key)
  return places.is_index(key) or (which == history.ALL and not rawequal(key, places.METATABLE))
end
Merge.is_scanned = is_scanned

---Gives a place its merged value, as far as the reload has come, or brings it up to date if it is held.
function Merge:settle(object, key)
  local hold = self.held[object]
  if hold and is_scanned(hold.which, key) then return self:show(object, key, hold.script, true) end
  local is_edited, value = Merge.edit_of(object, key)
  if not is_edited then value = self:played_value(object, key) end
  self:set(object, key, value)
end

---Takes away what a retired run wrote to a table beyond what was recorded.
---@param record reload.Record
function Merge:drain(object, record)
  local flooded_by, recorded = record.flooded_by, history.keys(object)
  self:remember_all(object)
  for key in next, object do
    if not recorded[key] then rawset(object, key, nil) end
  end
  record.flooded_by = nil
  self:on_failure(function() record.flooded_by = flooded_by end)
end

---Shows all of a table, or its list part, to the statements of `script` until it is released.
---@param script reload.Script
---@param which table `history.ALL` or `history.LENGTH`.
---@param skipped table The keys that are to stay as they are.
function Merge:hold(object, script, which, skipped)
  local record, hold = history.records[object], self.held[object]
  if not record or type(object) ~= "table" then return end
  if hold and hold.script == script and (hold.which == which or hold.which == history.ALL) then return end
  self:release(object, skipped)
  if record.flooded_by and not record.flooded_by.at then self:drain(object, record) end
  self.held[object] = { script = script, which = which }
  local keys = history.keys(object)
  for key in next, (record.flooded_by or not record.maker) and NONE or object do
    keys[key] = true
  end
  for key in next, keys do
    if is_scanned(which, key) and rawequal(skipped[key], nil) then self:show(object, key, script, true) end
  end
end

---Settles a table that is held.
---@param skipped table The keys that are to stay as they are.
function Merge:release(object, skipped)
  if not self.held[object] then return end
  self.held[object] = nil
  for _, keys in ipairs({ self.played[object] or NONE, self.touched[object] or NONE }) do
    for key in next, keys do
      if rawequal(skipped[key], nil) then self:settle(object, key) end
    end
  end
end

---Brings held tables up to date with a run that the new load has passed without doing it again.
---@param run reload.Run
function Merge:pass(run)
  for object, writes in next, next(self.held) and run.writes or NONE do
    for key in next, self.held[object] and writes or NONE do
      self:settle(object, key)
    end
  end
end

function Merge:undo()
  for index = #self.undoers, 1, -1 do
    self.undoers[index]()
  end
end

---Puts back every place that the reload has changed.
function Merge:restore()
  for object, copy in next, self.copies do
    for _, key in ipairs(places.differences(copy, places.copy(object))) do
      places.set(object, key, copy[key])
    end
  end
  for object, originals in next, self.originals do
    for key, value in next, originals do
      places.set(object, key, unbox(value))
    end
  end
end

return Merge
