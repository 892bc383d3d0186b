-- The methods and read-only fields that all widgets have.

local failure = require("core.failure")
local layout = require("ui.layout")
local tree = require("ui.tree")

---A piece of a user interface. Its properties are fields, which can be set, bound and tweened.
---@class neap.Widget: neap.WidgetSpec
---@field kind string Such as "label".
---@field alive boolean False once it is destroyed.
---@field parent? neap.Widget The widget that it is in.
---@field [string] any The properties of its kind.
local Widget = {}

---@param record WidgetRecord
---@param id string
---@return neap.Widget?
local function find(record, id)
  if record.now.id == id and record.is_alive then return record.face end
  for _, child in ipairs(record.children) do
    local found = find(child, id)
    if found then return found end
  end
  return nil
end

---The first widget with this id: itself, or one inside it; nil if there is none.
---@param id string
---@return neap.Widget
function Widget:find(id)
  return (find(self[1], id)) --[[@as neap.Widget]]
end

---Puts a widget into this one, and takes it from where it was. Returns it.
---@param child neap.Widget
---@param index? neap.Count Its place among the children: last by default.
---@return neap.Widget
function Widget:add(child, index)
  if not self[1].kind.children then failure.raise("a %s cannot have children", self[1].kind.name) end
  tree.add(self[1], child[1], index)
  return child
end

---Its children, as a new list.
---@return neap.Widget[]
function Widget:children()
  local list = {}
  for _, child in ipairs(tree.content_of(self[1]).children) do
    if child.is_alive and not child.host then list[#list + 1] = child.face end
  end
  return list
end

---Ends it, its children and their bindings. It may be called twice.
function Widget:destroy() failure.rethrow(tree.destroy(self[1])) end

---Where it is drawn, in screen space. A hidden widget has no size.
---@return number x
---@return number y
---@return number width
---@return number height
function Widget:rect()
  local x, y, width, height = layout.rect(self)
  return x, y, width, height
end

return Widget
