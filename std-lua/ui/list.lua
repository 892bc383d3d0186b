-- Lists, which build only the rows that are in view. `ui.list_rows` keeps those.

local check = require("core.check")
local failure = require("core.failure")
local focus = require("ui.focus")
local handlers = require("ui.handlers")
local layout = require("ui.layout")
local navigation = require("ui.navigation")
local pictures = require("ui.pictures")
local roots = require("ui.roots")
local rows = require("ui.list_rows")
local scope = require("core.scope")
local scroll_view = require("ui.scroll_view")
local scrolling = require("ui.scrolling")
local theme = require("ui.theme")
local widget = require("ui.widget")

---@class neap.ListSpec: neap.WidgetSpec, neap.Scrolling
---@field items? integer|any[]|neap.ObservableList|neap.Observable A count stands for the numbers from 1 to it.
---@field each? fun(item: any, index: integer): neap.Widget Makes what is in a row, whenever that comes into view.
---@field row_height? neap.Positive|neap.Observable Of every row. 32 by default.
---@field row_style? string|neap.Observable For each row, over the style "list_row".
---@field columns? neap.Count|neap.Observable How many items lie side by side. 1 by default.
---@field value? neap.Count|neap.Observable The index of the chosen item. Bound both ways.
---@field on_change? fun(widget: neap.Widget, index: integer) The player has chosen another row.
---@field on_choose? fun(widget: neap.Widget, item: any, index: integer) A row was clicked or accepted, also once more.

---@class neap.Widget
---@field scroll_to fun(self: self, index: integer) Of a list: brings a row into view.

---@param list neap.Widget
local function outdate(list)
  for _, row in ipairs(widget.parts(list).rows) do
    row.is_stale = true
  end
end

---@param list neap.Widget
---@param items any
local function follow(list, items)
  local parts = widget.parts(list)
  if parts.watcher then scope.dismiss(parts.watcher) end
  local is_observable = type(items) == "table" and getmetatable(items)
  parts.watcher = is_observable and items:watch(list, function(...) rows.follow(list, ...) end) or nil
  outdate(list)
end

---@param items any
local function verify_items(items)
  local count = type(items) == "number" and items or getmetatable(items) and items.count or #items
  if count < 0 or count > rows.MAX_ITEMS then
    failure.raise("a list has from 0 to %d items, not %d", rows.MAX_ITEMS, count)
  end
end

---Scrolls as little as will show the row of an index.
---@param list neap.Widget
---@param index integer
local function scroll_to(list, index)
  local parts = widget.parts(list)
  if not parts.known_height or not widget.is_shown(list) then
    parts.wanted = index
    return layout.forget_size(list)
  end
  local _, top, _, bottom = pictures.sides(list.padding)
  local _, height = layout.size(list)
  local low, scroll = math.floor((index - 1) / list.columns) * rows.pitch(list), list.scroll_y
  scrolling.by(list, 0, math.min(math.max(scroll, low + top + list.row_height + bottom - height), low) - scroll)
end

local methods, check_index = {}, check.checker("list:scroll_to", "index", "neap.Count")

---@param index neap.Count
function methods:scroll_to(index)
  check_index(index)
  scroll_to(self, index)
end

widget.kind({ name = "list_row", layout = "stack", children = true, solid = true, defaults = { align = "center" } })
handlers.define("list_row", { stands_in = function() return true end })

local kind = scroll_view.equip({
  name = "list",
  spec = "neap.ListSpec",
  defaults = { min_width = 140 },
  methods = methods,
  properties = {
    items = { verify = verify_items, apply = follow },
    each = { apply = outdate },
    row_style = { verify = theme.check_name, apply = outdate },
    row_height = { default = 32 },
    columns = { default = 1 },
    value = { two_way = true },
  },
  build = function(list, parts)
    parts.rows, parts.legacies, parts.first, parts.shift = {}, {}, 1, 0
    parts.content = widget.part(list, widget.create("column"))
    parts.length = widget.part(list, widget.create("column", { left = 0, top = 0, width = 0 }))
  end,
  changed = function(list, name)
    if name ~= "scroll_y" then widget.parts(list).is_undressed = true end
  end,
  sync = rows.refresh,
  resized = function(list, width, height)
    local parts = widget.parts(list)
    local wanted = height > 0 and parts.wanted
    parts.known_width, parts.known_height = width, height
    parts.is_undressed, parts.wanted = true, not wanted and parts.wanted or nil
    if wanted then scroll_to(list, wanted) end
    rows.refresh(list)
  end,
  save = function(list)
    local legacies = {}
    for _, row in ipairs(widget.parts(list).rows) do
      legacies[row.index] = rows.legacy_of(row)
    end
    return legacies
  end,
  restore = function(list, legacies)
    widget.parts(list).legacies = legacies
    outdate(list)
  end,
})
function kind.properties.direction.verify(direction)
  if direction ~= "vertical" then failure.raise("the 'direction' of a list can only be \"vertical\"") end
end
widget.kind(kind)

---How many rows a key moves the focus on.
---@param list neap.Widget
---@param key Key
---@param index integer
---@return integer?
local function stride(list, key, index)
  local role, columns, count = key.role, list.columns, rows.count(list)
  local page = math.max(math.floor(select(2, layout.size(list)) / rows.pitch(list)) - 1, 1) * columns
  local column = (index - 1) % columns
  if role == "up" then return index > columns and -columns or nil end
  if role == "down" then return index - column + columns <= count and math.min(columns, count - index) or nil end
  if role == "left" then return column > 0 and -1 or nil end
  if role == "right" then return column < columns - 1 and index < count and 1 or nil end
  if role == "page_up" or key.control == "key:home" then return math.max(1 - index, role and -page or -math.huge) end
  if role == "page_down" or key.control == "key:end" then return math.min(count - index, role and page or math.huge) end
  return nil
end

---Tab goes through the focused row and then out of the list, which may be far too long to go through.
---@param list neap.Widget
---@param row Row
---@param focused neap.Widget
---@param step 1|-1
---@return boolean
local function tab(list, row, focused, step)
  local stops, root = navigation.stops(list), roots.of(list)
  local inner = navigation.in_order(focused, step, row.widget, false)
  return focus.move(inner or root and navigation.in_order(stops[step > 0 and #stops or 1], step, root.widget, true))
end

local own = scrolling.handlers()
own.stands_in = nil

function own.key(list, key)
  local focused, row, role = focus.settle(), rows.focused(list), key.role
  if not focused or not row then return false end
  if role == "next" or role == "previous" then return tab(list, row, focused, role == "next" and 1 or -1) end
  local beside = role and navigation.WAYS[role] and navigation.neighbour(focused, role, row.widget)
  if beside then return (focus.move(beside)) end
  local step = stride(list, key, row.index)
  if not step then return false end
  local x, y, width, height = focused:rect()
  local left, top = row.widget:rect()
  scroll_to(list, row.index + step)
  layout.sync()
  if not list.alive then return true end
  local new = rows.ensure(list, row.index + step).widget
  if not new.alive then return true end
  local new_left, new_top = new:rect()
  focus.move(navigation.nearest(navigation.stops(new), new_left + x - left + width / 2, new_top + y - top + height / 2))
  return true
end

handlers.define("list", own)

return true
