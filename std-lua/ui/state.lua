-- Carrying what the player did to a tree of widgets over to a rebuilt one.
--
-- A widget is matched by its id, or else by its kind and its place among its parent's children of that kind.

local values = require("ui.values")

local state = {}

---What is kept of every widget, whatever its kind, such as the focus. `restore` runs only if `save` gave something.
---@type { save: (fun(widget: neap.Widget): any), restore: fun(widget: neap.Widget, saved: any) }[]
state.keepers = {}

---@class Snapshot
---@field kind string
---@field saved any From its kind's `save`.
---@field kept any[] From each keeper.
---@field played table<string, { initial: any, value: any }> Its unbound `two_way` properties that have changed.
---@field children table<string, Snapshot[]> Those without an id, by kind.

---@alias Captured { top: Snapshot, by_id: table<string, Snapshot[]> }

---@param lists table<string, Snapshot[]>
---@param key string
---@param snapshot Snapshot
local function file(lists, key, snapshot)
  lists[key] = lists[key] or {}
  table.insert(lists[key], snapshot)
end

---@param record WidgetRecord
---@param name string
---@return boolean
local function is_bound(record, name) return record.bindings ~= nil and record.bindings[name] ~= nil end

---@param record WidgetRecord
---@param by_id table<string, Snapshot[]>
---@return Snapshot
local function capture(record, by_id)
  local kind, face = record.kind, record.face
  local snapshot = { kind = kind.name, saved = kind.save and kind.save(face), kept = {}, played = {}, children = {} }
  if record.now.id then file(by_id, record.now.id, snapshot) end
  for index, keeper in ipairs(state.keepers) do
    snapshot.kept[index] = keeper.save(face)
  end
  for name, property in pairs(kind.properties) do
    if property.two_way and not is_bound(record, name) then
      local initial, value = record.initial and record.initial[name], face[name]
      local is_untouched = value == initial or initial == nil and value == property.default
      if not is_untouched then snapshot.played[name] = { initial = initial, value = value } end
    end
  end
  for _, child in ipairs(record.children) do
    local inner = capture(child, by_id)
    if not child.now.id then file(snapshot.children, inner.kind, inner) end
  end
  return snapshot
end

---Notes the state of a widget and of all in it.
---@param widget neap.Widget
---@return Captured
function state.capture(widget)
  local by_id = {}
  return { top = capture(widget[1], by_id), by_id = by_id }
end

---@param record WidgetRecord
---@param snapshot Snapshot
local function put_back(record, snapshot)
  for name, played in pairs(snapshot.played) do
    -- A value that the edit has changed takes effect.
    local is_as_before = record.initial and record.initial[name] == played.initial
    if is_as_before and record.kind.properties[name] and not is_bound(record, name) then
      values.write(record, name, played.value)
    end
  end
  if snapshot.saved ~= nil and record.kind.restore then record.kind.restore(record.face, snapshot.saved) end
  for index, keeper in ipairs(state.keepers) do
    if snapshot.kept[index] ~= nil then keeper.restore(record.face, snapshot.kept[index]) end
  end
end

---@param lists table<string, Snapshot[]>?
---@param key string
---@param taken table<table, integer> How many of each list have been matched.
---@return Snapshot?
local function take(lists, key, taken)
  local list = lists and lists[key]
  if not list then return nil end
  taken[list] = (taken[list] or 0) + 1
  return list[taken[list]]
end

---@param record WidgetRecord
---@param snapshot Snapshot?
---@param by_id table<string, Snapshot[]>
---@param taken table<table, integer>
local function restore(record, snapshot, by_id, taken)
  if record.now.id then snapshot = take(by_id, record.now.id, taken) or snapshot end
  if snapshot and snapshot.kind == record.kind.name then put_back(record, snapshot) end
  for _, child in ipairs(record.children) do
    local twin = not child.now.id and take(snapshot and snapshot.children, child.kind.name, taken) or nil
    restore(child, twin, by_id, taken)
  end
end

---Gives a rebuilt widget, and all in it, the state of the old one. Mount it first.
---@param widget neap.Widget
---@param captured Captured
function state.restore(widget, captured) restore(widget[1], captured.top, captured.by_id, {}) end

return state
