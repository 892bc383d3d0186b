-- Which widget lies next to another: in a direction, or in the order of the tree.

local handlers = require("ui.handlers")
local layout = require("ui.layout")
local reach = require("ui.reach")
local reactions = require("ui.reactions")
local roots = require("ui.roots")
local widget = require("ui.widget")

local navigation = {}

---The x and y of each role that is a direction.
navigation.WAYS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

---How much worse it is to be off to the side than further ahead, and how little to be off the middle.
local SIDEWAYS_COST, OFF_CENTRE_COST = 4, 0.01
---More than any distance, so that a detour is taken only if nothing else lies that way.
local DETOUR_COST = 1e12
---Layout rounds, so edges this close are level.
local LEVEL = 0.5

---Whether a widget takes the focus, whatever is in it.
---@param self neap.Widget
---@return boolean
local function is_focusable(self)
  if self.focusable ~= nil then return self.focusable end
  return handlers.of(self).focusable or reactions.is_clickable(self) or (self.drag_data or self.on_drop) ~= nil
end

---@param record WidgetRecord
---@param found neap.Widget[]
local function gather(record, found)
  local self, count = record.face, #found
  if not widget.is_enabled(self) or not self.visible then return end
  local stands_in = not record.host and self.focusable == nil and handlers.of(self).stands_in
  if not record.host and not stands_in and is_focusable(self) then found[count + 1] = self end
  for _, child in ipairs(record.children) do
    gather(child, found)
  end
  if stands_in and #found == count and stands_in(self) then found[count + 1] = self end
end

---The widgets that can take the focus, of `within` and all in it, in the order of the tree.
---@param within neap.Widget
---@return neap.Widget[]
function navigation.stops(within)
  local found = {}
  gather(within[1], found)
  return found
end

---Where the focus enters a widget: at its first stop or, among that one's siblings, at one that is selected.
---@param within neap.Widget
---@return neap.Widget?
function navigation.first(within)
  layout.settle()
  local stops = reach.is_usable(within) and navigation.stops(within) or {}
  for _, stop in ipairs(stops) do
    if stop.selected and stop.parent == stops[1].parent then return stop end
  end
  return stops[1]
end

---Whether a widget can take the focus itself.
---@param self neap.Widget
---@return boolean
function navigation.is_stop(self)
  if self.focusable == nil and handlers.of(self).stands_in then return navigation.stops(self)[1] == self end
  return widget.is_enabled(self) and is_focusable(self)
end

---The one of these whose middle is nearest to a point.
---@param stops neap.Widget[]
---@param x number
---@param y number
---@return neap.Widget?
function navigation.nearest(stops, x, y)
  local best, least = nil, math.huge
  for _, stop in ipairs(stops) do
    local own_x, own_y = reach.middle(stop)
    local distance = (own_x - x) ^ 2 + (own_y - y) ^ 2
    if distance < least then
      best, least = stop, distance
    end
  end
  return best
end

---A widget's near and far edge along a direction, and its two edges across it.
---@param self neap.Widget
---@param role Role
---@return number, number, number, number
local function edges(self, role)
  local x, y, width, height = self:rect()
  if role == "right" then return x, x + width, y, y + height end
  if role == "left" then return -x - width, -x, y, y + height end
  if role == "down" then return y, y + height, x, x + width end
  return -y - height, -y, x, x + width
end

---Whether two widgets lie in different parts of a row, for up and down, or of a column, for left and right.
---@param from neap.Widget
---@param to neap.Widget
---@param role Role
---@return boolean
local function is_detour(from, to, role)
  local shared = reach.nearest(from, reach.contains, to)
  local across = navigation.WAYS[role][1] == 0 and "row" or "column"
  return shared ~= nil and shared.kind == across and not shared.wrap
end

---The best of `stops` in a direction: being in line counts most, and then being near.
---@param from neap.Widget
---@param role Role
---@param stops neap.Widget[]
---@return neap.Widget?
function navigation.towards(from, role, stops)
  local near, far, low, high = edges(from, role)
  local best, least = nil, math.huge
  for _, stop in ipairs(stops) do
    local own_near, own_far, own_low, own_high = edges(stop, role)
    local aside = math.max(own_low - high, low - own_high) + LEVEL
    -- One that is off to the side must be wholly ahead, or "right" in a column would go to a narrower row.
    local is_ahead = own_near > (aside > 0 and far - LEVEL or near + LEVEL) and own_far > far + LEVEL
    local cost = math.max(own_near - far, 0)
      + (aside > 0 and aside * SIDEWAYS_COST + (far - near) / 2 or 0)
      + math.abs(own_low + own_high - low - high) * OFF_CENTRE_COST
    if is_ahead and cost < least and aside > 0 and is_detour(from, stop, role) then cost = cost + DETOUR_COST end
    if is_ahead and cost < least then
      best, least = stop, cost
    end
  end
  return best
end

---Whether a widget is scrolled out of a view that `from` is not in.
---@param self neap.Widget
---@param from neap.Widget
---@return boolean
local function is_out_of_view(self, from)
  local x, y, width, height = self:rect()
  return reach.nearest(reach.parent_of(self), function(view)
    if not handlers.of(view).reveal or reach.contains(view, from) then return false end
    local left, top, view_width, view_height = view:rect()
    return x + width <= left or y + height <= top or x >= left + view_width or y >= top + view_height
  end) ~= nil
end

---Lets lists replace their rows now, and not while those are being compared. Gives whether a widget has survived it.
---@param self neap.Widget
---@return boolean
local function is_settled(self)
  layout.settle()
  return self.alive
end

---The neighbour in a direction, among what is in `within`.
---@param from neap.Widget
---@param role Role
---@param within neap.Widget
---@return neap.Widget?
function navigation.neighbour(from, role, within)
  if not is_settled(from) then return nil end
  local stops = {}
  for _, stop in ipairs(navigation.stops(within)) do
    if not is_out_of_view(stop, from) then stops[#stops + 1] = stop end
  end
  return (navigation.towards(from, role, stops))
end

---The neighbour in a direction among what can be seen of the other roots that have a focus or, if asked, of all.
---@param from neap.Widget
---@param role Role
---@param is_any_root boolean
---@return neap.Widget?
function navigation.abroad(from, role, is_any_root)
  if not is_settled(from) then return nil end
  local stops, home = {}, roots.of(from)
  for _, root in ipairs(roots.all) do
    local is_candidate = root ~= home and (root.focus or is_any_root) and reach.is_open(root)
    for _, stop in ipairs(is_candidate and navigation.stops(root.widget) or {}) do
      if reach.contains(stop, (roots.hit(reach.middle(stop)))) then stops[#stops + 1] = stop end
    end
  end
  return (navigation.towards(from, role, stops))
end

---The stop after `from` in the order of the tree, or with a `step` of -1 that before it.
---@param from neap.Widget
---@param step 1|-1
---@param within neap.Widget
---@param is_round boolean Whether the first comes after the last.
---@return neap.Widget?
function navigation.in_order(from, step, within, is_round)
  local stops = navigation.stops(within)
  for index, stop in ipairs(stops) do
    if stop == from then return stops[is_round and (index + step - 1) % #stops + 1 or index + step] end
  end
  return is_round and stops[1] or nil
end

return navigation
