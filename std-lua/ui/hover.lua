-- What the mouse is over. That widget and all around it have their `hover` look.

local clock = require("core.clock")
local handlers = require("ui.handlers")
local native = require("native.gate")
local reach = require("ui.reach")
local reactions = require("ui.reactions")
local roots = require("ui.roots")
local widget = require("ui.widget")

local hover = {}

---After a change, widgets may slide under a resting mouse for this many seconds.
local WATCH_SECONDS = 0.5

---What the player last used on the UI. Only the mouse hovers.
---@type "mouse"|"touch"|"keys"
hover.device = "mouse"
---The innermost widget under the mouse.
---@type neap.Widget?
hover.widget = nil

---Those that have the look, innermost first.
---@type neap.Widget[]
local chain = {}
local known_revision, watch_until = -1, -1

---@param self neap.Widget
---@return boolean
local function reacts(self)
  return reactions.is_clickable(self) or handlers.of(self).press ~= nil or not not self.drag_data
end

---@param hit neap.Widget?
local function move_to(hit)
  local old, new, was_over, is_over = chain, {}, {}, {}
  local self = hit
  while self do
    if widget.is_enabled(self) then
      new[#new + 1], is_over[self] = self, true
    end
    self = reach.parent_of(self)
  end
  hover.widget, chain = hit, new
  for _, left in ipairs(old) do
    was_over[left] = true
    if left.alive then widget.set_state(left, "hover", is_over[left]) end
  end
  for _, entered in ipairs(new) do
    widget.set_state(entered, "hover", true)
  end
  for _, left in ipairs(old) do
    if not is_over[left] then reactions.call(left, "on_hover", false) end
  end
  for _, entered in ipairs(new) do
    if not was_over[entered] then reactions.call(entered, "on_hover", true) end
  end
  local target = reach.nearest(new[1], reacts)
  if target and not was_over[target] then reactions.announce("widget_hovered", target) end
end

---Notes that the player has used a device, or that something has moved, so that the mouse is looked at again.
---@param device? "mouse"|"touch"|"keys"
function hover.stir(device)
  hover.device, watch_until = device or hover.device, clock.unscaled_now + WATCH_SECONDS
end

---Follows the mouse, unless all has been still for a while.
function hover.tick()
  local has_changed = known_revision ~= widget.revision()
  if has_changed then hover.stir() end
  known_revision = widget.revision()
  if clock.unscaled_now > watch_until then return end
  local x, y = native.pointer()
  local hit = hover.device == "mouse" and x and y and roots.hit(x, y) or nil
  -- What it rests on may have been enabled or disabled.
  if hit ~= hover.widget or hit and has_changed then move_to(hit) end
end

return hover
