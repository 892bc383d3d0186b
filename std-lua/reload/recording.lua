-- What one run reads and writes while it is going on. During a reload, each place is also made to show
-- the right value just before the statement looks at it.

jit.off(true, true)

local Merge = require("reload.merge")
local history = require("reload.history")
local limits = require("reload.limits")
local places = require("reload.places")

local own, row, NONE = places.own, places.row, places.NONE

---Its tables are `places.NONE` until they have an entry.
---@class reload.Recording
---@field run reload.Run
---@field statement? reload.Statement
---@field merge reload.Merge|false
---@field fresh table<any, true> The tables, closures and cells that the statement has made.
---@field objects any[] The older objects that it has written to, in order.
---@field befores reload.PlaceMap The boxed value that each of its writes replaced.
---@field doubts reload.PlaceMap Writes that went to a `__newindex` function, and so may not have happened.
---@field suspects table<any, table|false> Copies of the objects that may be changed unseen; false if too large.
---@field shown reload.PlaceMap True while a place shows the statement's value, false once it has stopped.
---@field scanned table<table, table> What of each table it has gone through: `history.ALL` or `history.LENGTH`.
---@field leaks reload.PlaceMap Where the engine and callbacks have written in a reload; `history.ALL` for anywhere.
---@field has_leaked_unseen? boolean
---@field tracer? reload.Tracer Nil once the statement has done too much to follow.
---@field room number How many more places may be noted.
local Recording = {}
Recording.__index = Recording

---What is called when a recording has no more room.
---@type fun()
Recording.on_full = nil

---The reads of a cell, which has one place.
local CELL_READ = { [places.VALUE] = true }

---@param run reload.Run
---@param statement? reload.Statement
---@param merge? reload.Merge
---@return reload.Recording
function Recording.new(run, statement, merge)
  return setmetatable({
    run = run,
    statement = statement,
    merge = merge or false,
    fresh = {},
    room = limits.PLACES,
    objects = NONE,
    befores = NONE,
    doubts = NONE,
    suspects = NONE,
    shown = NONE,
    scanned = NONE,
    leaks = NONE,
  }, Recording)
end

function Recording:is_tracked(object, key)
  local kind = type(key)
  return not self.fresh[object] and kind ~= "nil" and (kind ~= "number" or key == key)
end

function Recording:has_written(object, key)
  local befores = self.befores[object]
  return befores ~= nil and not rawequal(befores[key], nil)
end

function Recording:spend()
  self.room = self.room - 1
  if self.room == 0 then Recording.on_full() end
end

function Recording:show(object, key)
  if not self.merge or not history.records[object] or not self:is_tracked(object, key) then return end
  local scanned = self.scanned[object]
  -- A suspect's places were all shown, and may have been written since.
  if self:has_written(object, key) or self.suspects[object] ~= nil then return end
  if scanned and Merge.is_scanned(scanned, key) then return end
  local shown = row(own(self, "shown"), object)
  if shown[key] then return end
  shown[key] = true
  self.merge:show(object, key, self.run.script)
end

---@param which table `history.ALL` or `history.LENGTH`.
function Recording:show_all(object, which)
  local scanned = self.scanned[object]
  if not self.merge or scanned == which or scanned == history.ALL or self.suspects[object] ~= nil then return end
  own(self, "scanned")[object] = which
  self.merge:hold(object, self.run.script, which, self.befores[object] or NONE)
  for key, is_shown in next, self.shown[object] or NONE do
    if is_shown and not self:has_written(object, key) then
      self.merge:show(object, key, self.run.script, Merge.is_scanned(which, key))
    end
  end
end

---@param value? any What is noted of it, if not true.
function Recording:note_read(object, key, value)
  local reads = self.run.reads[object]
  if reads and reads[key] then return end
  if rawequal(key, places.VALUE) then
    own(self.run, "reads")[object] = CELL_READ
  else
    (reads or row(own(self.run, "reads"), object))[key] = value or true
  end
  self:spend()
end

function Recording:read(object, key)
  if not self:is_tracked(object, key) or (self.befores[object] and self:has_written(object, key)) then return end
  if self.merge then self:show(object, key) end
  self:note_read(object, key)
end

---@param which table `history.ALL` or `history.LENGTH`.
function Recording:read_all(object, which)
  if self.fresh[object] then return end
  self:show_all(object, which)
  self:note_read(object, which, rawlen(object))
end

---Notes a read by the engine.
function Recording:depend(object, key)
  local record = history.records[object]
  if record and record.maker and self:is_tracked(object, key) then
    self:note_read(object, key, rawequal(key, history.LENGTH) and rawlen(object))
  end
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
  if not self.befores[object] then table.insert(own(self, "objects"), object) end
  row(own(self, "befores"), object)[key] = places.box(before)
  if self.merge then self.merge:set_aside(object, key, before) end
end

function Recording:write(object, key)
  if not self:is_tracked(object, key) then return end
  if self.doubts[object] then self.doubts[object][key] = nil end
  if self.befores[object] and self:has_written(object, key) then return end
  if self.merge then self:show(object, key) end
  local before = places.get(object, key)
  if self.suspects[object] then before = self.suspects[object][key] end
  if places.is_index(key) then self:note_list_found(object) end
  history.note_found(self.run.script, object, key, before)
  self:note_write(object, key, before)
  self:spend()
end

---Notes a write that goes to the `__newindex` function `handler`.
function Recording:write_through(object, key, handler)
  if self:has_written(object, key) then return end
  self:write(object, key)
  if not self:has_written(object, key) then return end
  row(own(self, "doubts"), object)[key] = true
  if self.merge and type(handler) == "function" and getfenv(handler) == _G then
    -- A property of the engine's, such as a node's position, is put back the way it was set.
    local is_readable, before = pcall(function() return object[key] end)
    if is_readable then self.merge:on_failure(function() pcall(handler, object, key, before) end) end
  end
end

---Prepares to find an object's changes afterwards, by comparing it with a copy.
function Recording:suspect(object)
  if self.fresh[object] or self.suspects[object] ~= nil then return end
  self:show(object, type(object) == "table" and places.METATABLE or places.VALUE)
  self:show_all(object, history.ALL)
  own(self, "suspects")[object] = places.copy(object, limits.TABLE_ENTRIES) or false
  if self.merge then self.merge:remember_all(object) end
end

---Notes where the engine or a callback may be putting something that the statement has made.
function Recording:leak(object, key)
  if self.merge and self:is_tracked(object, key) then row(own(self, "leaks"), object)[key] = true end
end

---Gives a callback the place as play has it.
---@param is_write? boolean
function Recording:lend(object, key, is_write)
  local merge = self.merge --[[@as reload.Merge]]
  if not self:is_tracked(object, key) or self:has_written(object, key) or self.suspects[object] ~= nil then return end
  local shown = self.shown[object]
  if merge.held[object] then
    merge:release(object, self.befores[object] or NONE)
    own(self, "scanned")[object] = nil
    for other in next, shown or NONE do
      shown[other] = nil
    end
  elseif shown and shown[key] ~= nil then
    shown[key] = nil
    merge:settle(object, key)
  end
  if is_write then
    merge:remember(object, key)
    merge:hand_over(object, key)
    self:leak(object, key)
  end
end

---Lets a callback go through a whole table, or change it.
---@param is_write? boolean
function Recording:lend_all(object, is_write)
  if self.fresh[object] then return end
  self:lend(object, places.METATABLE)
  for key in next, self.shown[object] or NONE do
    self:lend(object, key)
  end
  if not is_write then return end
  assert(self.merge):remember_all(object)
  self:leak(object, history.ALL)
end

---Lets other statements run, as for a `require`. Returns the function that takes the places back.
---@return function
function Recording:make_way()
  local written = {}
  for object, befores in next, self.merge and self.befores or NONE do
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
    self.scanned = NONE
  end
end

return Recording
