-- Buttons and toggles.

local handlers = require("ui.handlers")
local reactions = require("ui.reactions")
local widget = require("ui.widget")

---A row that can be clicked. Its children come after its image and its text.
---@class neap.ButtonSpec: neap.WidgetSpec
---@field [integer] neap.Widget|false
---@field text? neap.RichText|neap.Observable
---@field image? string|neap.Asset|neap.Observable

---@class neap.ToggleSpec: neap.WidgetSpec
---@field value? boolean|neap.Observable Bound both ways. False by default.
---@field text? neap.RichText|neap.Observable Beside the switch.
---@field on_change? fun(widget: neap.Widget, value: boolean) The player has switched it.

---Keeps a part that shows one property, for as long as that has a value.
---@param self neap.Widget
---@param kind "label"|"image"
---@param name string
---@param value any
---@param index integer Where the part goes.
local function show(self, kind, name, value, index)
  local parts = widget.parts(self)
  local part = parts[kind]
  if value == nil or value == "" then
    parts[kind] = nil
    if part then part:destroy() end
  elseif part then
    part[name] = value
  else
    parts[kind] = widget.part(self, widget.create(kind, { [name] = value }))
    widget.attach(self, parts[kind], index)
  end
end

widget.kind({
  name = "button",
  spec = "neap.ButtonSpec",
  layout = "row",
  children = true,
  solid = true,
  properties = {
    text = {
      default = "",
      apply = function(self, text) show(self, "label", "text", text, widget.parts(self).image and 2 or 1) end,
    },
    image = { apply = function(self, image) show(self, "image", "image", image, 1) end },
  },
})
handlers.define("button", { activate = function() end })

widget.kind({
  name = "toggle",
  spec = "neap.ToggleSpec",
  layout = "row",
  solid = true,
  properties = {
    value = {
      default = false,
      two_way = true,
      apply = function(self, is_on) widget.set_state(self, "checked", is_on) end,
    },
    text = { default = "", apply = function(self, text) show(self, "label", "text", text, 2) end },
  },
  build = function(self)
    widget.part(self, widget.create("row", { style = "toggle_track", widget.create("row", { style = "toggle_knob" }) }))
  end,
})
handlers.define("toggle", { activate = function(self) reactions.change(self, not self.value) end })

return true
