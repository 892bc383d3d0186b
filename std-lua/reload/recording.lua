-- What one run reads and writes while it is going on. During a reload, each place is also made to show
-- the right value just before the statement looks at it.

jit.off(true, true)

local history = require("reload.history")
local limits = require("reload.limits")
local places = require("reload.places")

local row = places.row

---@class reload.Recording
---@field run reload.Run
---@field merge? reload.Merge
---@field fresh table<any, true> The tables, closures and cells that the statement has made.
---@field objects any[] The older objects that it has written to, in order.
---@field befores reload.PlaceMap The boxed value that each of its writes replaced.
---@field doubts reload.PlaceMap Writes that went to a `__newindex` function, and so may not have happened.
---@field suspects table<any, table|false> Copies of the objects that may be changed unseen; false if too large.
---@field shown reload.PlaceMap True while a place shows the statement's value, false once it has stopped.
---@field tracer? reload.Tracer Nil once the statement has done too much to follow.
---@field room number How many more places may be noted.
---@field on_full fun()
---@field has_used_engine? boolean
local Recording = {}
Recording.__index = Recording

---@param run reload.Run
---@param merge? reload.Merge
---@return reload.Recording
function Recording.new(run, merge)
  local recording =
    { run = run, merge = merge, fresh = {}, objects = {}, befores = {}, doubts = {}, suspects = {}, shown = {} }
  recording.room = limits.PLACES
  return setmetatable(recording, Recording)
end

function Recording:is_tracked(object, key)
  return not self.fresh[object] and not rawequal(key, nil) and (type(key) ~= "number" or key == key)
end

function Recording:has_written(object, key)
  local befores = self.befores[object]
  return befores ~= nil and not rawequal(befores[key], nil)
end

function Recording:spend()
  self.room = self.room - 1
  if self.room == 0 then self.on_full() end
end

---@param is_scan? boolean
function Recording:show(object, key, is_scan)
  if not self.merge or not self:is_tracked(object, key) then return end
  local shown = row(self.shown, object)
  -- A suspect's places were all shown, and may have been written since.
  if shown[key] or self:has_written(object, key) or self.suspects[object] ~= nil then return end
  shown[key] = true
  self.merge:show(object, key, self.run.script, is_scan)
end

---Shows all of a table's entries, or with `history.LENGTH` its list part.
function Recording:show_all(object, which)
  if not self.merge or not history.records[object] then return end
  local shown = row(self.shown, object)
  if shown[which] then return end
  shown[which] = true
  local keys = history.keys(object)
  for key in next, type(object) == "table" and object or {} do
    keys[key] = true
  end
  for key in next, keys do
    if which == history.ALL or places.is_index(key) then self:show(object, key, true) end
  end
end

function Recording:note_read(object, key)
  local reads = row(self.run.reads, object)
  if reads[key] then return end
  reads[key] = true
  self:spend()
end

function Recording:read(object, key)
  if not self:is_tracked(object, key) or self:has_written(object, key) then return end
  self:show(object, key)
  self:note_read(object, key)
end

---@param which table `history.ALL` or `history.LENGTH`.
function Recording:read_all(object, which)
  if self.fresh[object] then return end
  self:show_all(object, which)
  self:note_read(object, which)
end

---Notes a read by the engine.
function Recording:depend(object, key)
  local record = history.records[object]
  if record and record.makers[1] and self:is_tracked(object, key) then self:note_read(object, key) end
end

---Where a script adds to a list, the position depends on what play had added before.
function Recording:note_list_found(list)
  local record, script = history.records[list], self.run.script
  if not record or record.appenders[script] or self.befores[list] then return end
  for index = 1, math.min(rawlen(list), limits.TABLE_ENTRIES) do
    history.note_found(script, list, index, rawget(list, index))
  end
end

---Notes a write, which replaces `before`.
function Recording:note_write(object, key, before)
  if not self.befores[object] then table.insert(self.objects, object) end
  row(self.befores, object)[key] = places.box(before)
  if self.merge then self.merge:set_aside(object, key, before) end
end

function Recording:write(object, key)
  if not self:is_tracked(object, key) then return end
  if self.doubts[object] then self.doubts[object][key] = nil end
  if self:has_written(object, key) then return end
  self:show(object, key)
  local before = places.get(object, key)
  if self.suspects[object] then before = self.suspects[object][key] end
  if places.is_index(key) then self:note_list_found(object) end
  history.note_found(self.run.script, object, key, before)
  self:note_write(object, key, before)
  self:spend()
end

---Notes a write that goes to the `__newindex` function `handler`.
function Recording:write_through(object, key, handler)
  if not self:is_tracked(object, key) or self:has_written(object, key) then return end
  self:write(object, key)
  row(self.doubts, object)[key] = true
  if self.merge and type(handler) == "function" and debug.getinfo(handler, "S").source:find("^=neap:") then
    -- A property of the engine's, such as a node's position, is put back the way it was set.
    local is_readable, before = pcall(function() return object[key] end)
    if is_readable then self.merge:on_failure(function() pcall(handler, object, key, before) end) end
  end
end

---Prepares to find an object's changes afterwards, by comparing it with a copy.
function Recording:suspect(object)
  if self.fresh[object] or self.suspects[object] ~= nil then return end
  self:show_all(object, history.ALL)
  self.suspects[object] = places.copy(object, limits.TABLE_ENTRIES) or false
  if self.merge then self.merge:remember_all(object) end
end

---Gives a callback the place as play has it.
---@param is_write? boolean
function Recording:lend(object, key, is_write)
  local merge = assert(self.merge)
  if not self:is_tracked(object, key) or self:has_written(object, key) or self.suspects[object] ~= nil then return end
  local shown = self.shown[object]
  if shown and shown[key] then
    shown[key], shown[history.ALL], shown[history.LENGTH] = false, nil, nil
    merge:settle(object, key)
  end
  if is_write then
    merge:remember(object, key)
    merge:hand_over(object, key)
    if shown then shown[key] = nil end
  end
end

---Lets a callback change a whole table.
function Recording:lend_all(object)
  if self.fresh[object] then return end
  assert(self.merge):remember_all(object)
  for key in next, self.shown[object] or {} do
    if not rawequal(key, history.ALL) and not rawequal(key, history.LENGTH) then self:lend(object, key, true) end
  end
end

---Lets other statements run, as for a `require`. Returns the function that takes the places back.
---@return function
function Recording:make_way()
  local written = {}
  for object, befores in next, self.merge and self.befores or {} do
    for key in next, befores do
      row(written, object)[key] = places.box(places.get(object, key))
    end
  end
  return function()
    for object, values in next, written do
      for key, value in next, values do
        places.set(object, key, places.unbox(value))
      end
    end
    for _, shown in next, self.shown do
      for key in next, shown do
        shown[key] = false
      end
    end
  end
end

return Recording
