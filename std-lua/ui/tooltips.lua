-- Tooltips: for what the mouse rests on, what a finger is held on, or what the keys have focused.

local check = require("core.check")
local clock = require("core.clock")
local dragging = require("ui.dragging")
local failure = require("core.failure")
local focus = require("ui.focus")
local hover = require("ui.hover")
local layout = require("ui.layout")
local pointers = require("ui.pointers")
local popups = require("ui.popups")
local reach = require("ui.reach")
local roots = require("ui.roots")
local strict = require("core.strict")
local widget = require("ui.widget")

local tooltips = {}

---@class neap.WidgetSpec
---@field tooltip? neap.RichText|(fun(widget: neap.Widget): neap.Widget|neap.RichText|nil)|neap.Observable

local ORDER = 7e9
local DELAY_SECONDS = 0.5

---The widget whose tooltip is due or shows, and since when it has been that.
---@type neap.Widget?, number
local subject, since = nil, 0
---@type neap.Widget?
local shown
local is_due = false

local function hide()
  local old = shown
  shown = nil
  if old then old:destroy() end
end

widget.extend("neap.WidgetSpec", {
  tooltip = {
    solid = true,
    apply = function(self)
      if self ~= subject then return end
      hide()
      is_due = true
    end,
  },
})

---@param self neap.Widget
---@return boolean
local function has_tooltip(self) return self.tooltip ~= nil end

---What the player is attending to.
---@return neap.Widget?
local function attended()
  local pointer = pointers.held[1]
  if dragging.is_active() then return nil end
  if pointer then return pointer.is_touch and not pointer.has_strayed and pointer.origin or nil end
  if hover.device == "keys" then return (focus.settle()) end
  return hover.widget
end

---@param self neap.Widget
local function show(self)
  local content = self.tooltip
  if check.is_callable(content) then content = content(self) end
  if content == nil or content == "" or not self.alive then return end
  if not widget.is_widget(content) then
    if check.explain("", "neap.RichText", content) then
      failure.raise("a 'tooltip' function must return a widget, a text or nil, not %s", strict.show(content))
    end
    content = widget.create("label", { text = content })
  end
  shown = widget.create("column", popups.with_fonts(self, { style = "tooltip", left = 0, top = 0, content }))
  roots.mount(shown, { order = ORDER, interactive = false })
  if pointers.held[1] then pointers.held[1].has_shown_tip = true end
end

function tooltips.tick()
  local new = reach.nearest(attended(), has_tooltip)
  if new ~= subject then
    -- From one tooltip to the next, there is no new wait.
    subject, since, is_due = new, shown and -math.huge or clock.unscaled_now, new ~= nil
    hide()
  end
  if not new then return end
  if is_due and clock.unscaled_now - since + clock.ROUNDING >= DELAY_SECONDS then
    is_due = false
    show(new)
  end
  if shown then layout.settle() end
  if not shown or not shown.alive or not new.alive then return end
  local x, y, width, height = new:rect()
  local _, _, own_width = shown:rect()
  popups.place(shown, x + (width - own_width) / 2, y, y + height)
end

return tooltips
