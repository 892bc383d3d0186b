-- Scroll views: where they are scrolled to, and their bars.

local box = require("ui.box")
local items = require("ui.items")
local layout = require("ui.layout")
local native = require("native.widgets")
local widget = require("ui.widget")

local scroll_view = {}

---@class neap.Scrolling
---@field direction? "vertical"|"horizontal"|"both"|neap.Observable "vertical" by default. "horizontal" makes it a row.
---@field scroll_x? number|neap.Observable How far it is scrolled, from 0 to the read-only `max_scroll_x`.
---@field scroll_y? number|neap.Observable From 0 to `max_scroll_y`.
---@field bar_width? neap.NonNegative|neap.Observable Its bars lie over its edges, while there is more to see.
---@field bar_color? neap.Color|neap.Observable

---@class neap.Widget
---@field max_scroll_x number Of a scroll view or a list: how far it can be scrolled. Read-only.
---@field max_scroll_y number

---A column that shows a part of what is in it.
---@class neap.ScrollViewSpec: neap.ContainerSpec, neap.Scrolling

---How far a view is scrolled, and how far it can be.
---@param view neap.Widget
---@return number x, number y, number max_x, number max_y
function scroll_view.position(view)
  layout.sync()
  local x, y, max_x, max_y = native.scroll(view[1].id)
  return x, y, max_x, max_y
end

---Where the thumb of one of a view's bars is on the screen, and how far it can travel; nothing if it has none.
---@param view neap.Widget
---@param is_vertical boolean
---@return number? x, number y, number width, number height, number travel
function scroll_view.thumb(view, is_vertical)
  layout.sync()
  local x, y, width, height, travel = native.thumb(view[1].id, is_vertical)
  ---@diagnostic disable-next-line: return-type-mismatch
  return x, y, width, height, travel
end

---@param name string
---@param place integer
---@return Property
local function offset(name, place)
  return {
    default = 0,
    two_way = true,
    get = function(view) return (select(place, scroll_view.position(view))) end,
    apply = box.native.number(name).apply,
  }
end

---Makes a kind scroll, before it is declared. Its spec must be a `neap.Scrolling`.
---@param kind WidgetKind
---@return WidgetKind
function scroll_view.equip(kind)
  local properties, getters = kind.properties or {}, kind.getters or {}
  properties.direction = { default = "vertical", apply = box.native.word("direction").apply }
  properties.scroll_x, properties.scroll_y = offset("scroll_x", 1), offset("scroll_y", 2)
  properties.bar_width, properties.bar_color = box.native.number("bar_width", 0), box.native.color("bar_color")
  function getters.max_scroll_x(view) return (select(3, scroll_view.position(view))) end
  function getters.max_scroll_y(view) return (select(4, scroll_view.position(view))) end
  kind.properties, kind.getters, kind.solid = properties, getters, true
  return kind
end

scroll_view.kind = widget.kind(scroll_view.equip({
  name = "scroll_view",
  spec = "neap.ScrollViewSpec",
  children = true,
  properties = items.properties(),
}))

return scroll_view
