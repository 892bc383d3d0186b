-- The tree of widgets, which the host mirrors, and their lives.

local assets = require("core.assets")
local failure = require("core.failure")
local frame = require("core.frame")
local native = require("native.widgets")
local scope = require("core.scope")
local theme = require("ui.theme")
local values = require("ui.values")

local tree = { revision = 0 }

---@class WidgetRecord
---@field face neap.Widget
---@field id integer|false The host's number for it; false once it has ended.
---@field kind WidgetKind
---@field is_alive boolean False from when it begins to end.
---@field parent WidgetRecord|false
---@field children WidgetRecord[] Parts too.
---@field host WidgetRecord|false What it is a part of.
---@field followers? WidgetRecord[] Its parts.
---@field content? WidgetRecord|false Where a game's children go, if not into itself.
---@field root WidgetRoot|false Only on a widget that is mounted itself.
---@field parts table
---@field own table<string, any> The properties that are set on it.
---@field now table<string, any> Those, what its styles set, and what it inherits.
---@field sheet table<string, any> What its styles set.
---@field states integer The bits of the states that were set on it.
---@field mask integer Those, its host's, and "disabled".
---@field bindings? table<string, { source: neap.Observable, watcher: table }>
---@field initial? table<string, any> What its `two_way` properties were made with.
---@field held? table<string, neap.Asset> The assets that it holds.
---@field is_built? boolean
---@field is_stale? boolean Whether its kind's `sync` is due.
---@field known_size? number[] What its kind's `resized` was last told.
---@field is_owned? boolean
---@field was_stray? boolean

---The widgets that are alive and have no parent.
---@type table<WidgetRecord, integer>
local tops = {}
local serial = 0
---Those that may have no place, in the order in which they lost it.
---@type WidgetRecord[]
local loose = {}

---@type table<integer, WidgetRecord>
tree.by_id = {}
---The widgets whose kind has `resized`.
---@type WidgetRecord[]
tree.sized = {}

---What messages call a widget.
---@param record WidgetRecord
---@return string
function tree.title_of(record)
  return record.now.id and ("the %s '%s'"):format(record.kind.name, record.now.id) or "the " .. record.kind.name
end

---@param record WidgetRecord
function tree.refuse_ended(record)
  local why = record.was_stray and ": it was in no panel, and no scope owned it, when a frame ended" or ""
  failure.raise("%s has been destroyed%s", tree.title_of(record), why)
end

---@param record WidgetRecord
function tree.loosen(record)
  serial, tree.revision = serial + 1, tree.revision + 1
  tops[record], loose[#loose + 1] = serial, record
end

---@param kind WidgetKind
---@param face table
---@return WidgetRecord
function tree.create(kind, face)
  local record = {
    face = face,
    id = native.create(kind.layout or "column"),
    kind = kind,
    is_alive = true,
    parent = false,
    children = {},
    host = false,
    root = false,
    parts = {},
    own = {},
    now = {},
    sheet = {},
    states = 0,
    mask = 0,
  }
  rawset(face, 1, record)
  tree.by_id[record.id] = record
  tree.loosen(record)
  if kind.resized then table.insert(tree.sized, record) end
  return record
end

---Where an item is in a list. The search starts at the end, from which lists are cleared.
---@param list any[]
---@param item any
---@return integer?
function tree.index_of(list, item)
  if list[1] == item then return 1 end
  for index = #list, 2, -1 do
    if list[index] == item then return index end
  end
  return nil
end

---@param record WidgetRecord
local function unlink(record)
  if record.parent then table.remove(record.parent.children, tree.index_of(record.parent.children, record)) end
  record.parent, tree.revision = false, tree.revision + 1
end

---@param parent WidgetRecord
---@param child WidgetRecord
---@param index? integer
function tree.attach(parent, child, index)
  if not (parent.is_alive and child.is_alive) then tree.refuse_ended(child.is_alive and parent or child) end
  if child.root then failure.raise("the root widget of a panel cannot be put into another widget") end
  local last = #parent.children + (child.parent == parent and 0 or 1)
  if parent.kind.verify_count then parent.kind.verify_count(parent.face, last) end
  index = math.min(index or last, last)
  native.attach(parent.id, child.id, index - 1)
  unlink(child)
  table.insert(parent.children, index, child)
  child.parent, tops[child] = parent, nil
  values.follow_parent(child)
end

---@param record WidgetRecord
function tree.detach(record)
  if not record.is_alive or not record.parent then return end
  native.detach(record.id)
  unlink(record)
  tree.loosen(record)
  values.follow_parent(record)
end

---@param host WidgetRecord
---@param part WidgetRecord
function tree.make_part(host, part)
  if part.host then return end
  part.host, host.followers = host, host.followers or {}
  table.insert(host.followers, part)
  values.follow_states(part)
  for _, child in ipairs(part.children) do
    tree.make_part(host, child)
  end
end

---The widget itself, or the one that it is a part of.
---@param record WidgetRecord
---@return WidgetRecord
function tree.whole_of(record)
  while record.host do
    record = record.host --[[@as WidgetRecord]]
  end
  return record
end

---@param record WidgetRecord
---@return boolean
function tree.is_shown(record)
  if not record.is_alive then return false end
  while record.parent and record.now.visible ~= false do
    record = record.parent --[[@as WidgetRecord]]
  end
  return record.now.visible ~= false and record.root and record.root.shown
end

---Where a game's children of a widget go.
---@param record WidgetRecord
---@return WidgetRecord
function tree.content_of(record)
  while record.content do
    record = record.content --[[@as WidgetRecord]]
  end
  return record
end

---Where `child` goes in order to be the nth of those children that are no parts.
---@param parent WidgetRecord
---@param nth integer
---@param child WidgetRecord
---@return integer
local function place_of_nth(parent, nth, child)
  local place, seen = 0, 0
  for _, other in ipairs(parent.children) do
    if other ~= child then
      place, seen = place + 1, seen + (other.host and 0 or 1)
      if seen == nth then return place end
    end
  end
  if nth > seen + 1 then failure.raise("Widget:add: 'index' must be from 1 to %d, not %d", seen + 1, nth) end
  return place + 1
end

---Adds a game's child.
---@param record WidgetRecord
---@param child WidgetRecord
---@param nth? integer
function tree.add(record, child, nth)
  local content = tree.content_of(record)
  tree.attach(content, child, nth and place_of_nth(content, nth, child))
end

---Keeps an asset loaded while the widget lives, in place of the one that it held under this key.
---@param record WidgetRecord
---@param key string
---@param asset string|neap.Asset|nil
function tree.hold(record, key, asset)
  if not asset and not record.held then return end
  local held, handle = record.held or {}, asset and assets.handle(asset)
  if handle then assets.hold(handle, true) end
  if held[key] then assets.hold(held[key], false) end
  record.held, held[key] = held, handle or nil
end

---Lists a subtree, children first, and marks it as ending.
---@param record WidgetRecord
---@param ending WidgetRecord[]
local function condemn(record, ending)
  if not record.is_alive then return end
  record.is_alive = false
  for _, child in ipairs(record.children) do
    condemn(child, ending)
  end
  ending[#ending + 1] = record
end

---Forgets a subtree whose scopes have closed.
---@param record WidgetRecord
local function bury(record)
  for _, child in ipairs(record.children) do
    bury(child)
  end
  for _, asset in pairs(record.held or {}) do
    assets.hold(asset, false)
  end
  tree.by_id[record.id], tops[record] = nil, nil
  record.id, record.held, record.parent, record.children = false, nil, false, {}
end

---@param record WidgetRecord
---@param first? Failure
---@return Failure?
function tree.destroy(record, first)
  local ending = {}
  condemn(record, ending)
  for _, member in ipairs(ending) do
    first = scope.close(member.face, first)
  end
  -- A clean-up may have destroyed a widget around it.
  if not ending[1] or not record.id then return first end
  local siblings = record.host and record.host.followers
  if siblings then table.remove(siblings, tree.index_of(siblings, record)) end
  native.destroy(record.id)
  unlink(record)
  bury(record)
  return first
end

---Calls `action` for a widget, and then for all in it, parts too.
---@param record WidgetRecord
---@param action fun(record: WidgetRecord)
function tree.visit(record, action)
  action(record)
  for _, child in ipairs(record.children) do
    tree.visit(child, action)
  end
end

---@param record WidgetRecord
local function restyle(record)
  values.restyle(record)
  values.follow_parent(record)
end

function theme.on_change()
  local list = {}
  for record in pairs(tops) do
    list[#list + 1] = record
  end
  table.sort(list, function(a, b) return tops[a] < tops[b] end)
  for _, record in ipairs(list) do
    if record.is_alive then tree.visit(record, restyle) end
  end
end

frame.add_once("finish", function()
  if not loose[1] then return end
  local list, first = loose, nil
  loose = {}
  for _, record in ipairs(list) do
    if record.is_alive and not (record.parent or record.root or record.is_owned) then
      tree.visit(record, function(member) member.was_stray = true end)
      first = tree.destroy(record, first)
    end
  end
  failure.rethrow(first)
end)

return tree
