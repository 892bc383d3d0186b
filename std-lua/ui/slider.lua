-- Sliders.

local handlers = require("ui.handlers")
local reactions = require("ui.reactions")
local widget = require("ui.widget")

---@class neap.SliderSpec: neap.WidgetSpec
---@field value? number|neap.Observable From `min` to `max`. Bound both ways.
---@field min? number|neap.Observable 0 by default.
---@field max? number|neap.Observable 1 by default.
---@field step? neap.Positive|neap.Observable The player's values are whole steps from `min`. Any by default.
---@field on_change? fun(widget: neap.Widget, value: number) The player has moved it.

---Without a `step`, this many presses of a key go from one end to the other.
local KEY_STEPS = 20

---@param self neap.Widget
---@param value number
---@return number
local function clamp(self, value) return math.max(math.min(value, self.max), self.min) end

---@param self neap.Widget
---@param value number
local function choose(self, value)
  if self.step and value < self.max then
    value = self.min + math.floor((value - self.min) / self.step + 0.5) * self.step
  end
  -- Three steps of 0.1 are to be 0.3, and to print as that.
  value = tonumber(("%.12g"):format(value)) or value
  if math.abs(value) < (self.max - self.min) * 1e-12 then value = 0 end
  reactions.change(self, clamp(self, value))
end

---@param self neap.Widget
---@param pointer Pointer
local function follow(self, pointer)
  local x, _, width = widget.parts(self).track:rect()
  if width > 0 then
    choose(self, self.min + math.min(math.max((pointer.x - x) / width, 0), 1) * (self.max - self.min))
  end
end

widget.kind({
  name = "slider",
  spec = "neap.SliderSpec",
  layout = "row",
  solid = true,
  defaults = { align = "center" },
  properties = { value = { default = 0, two_way = true }, min = { default = 0 }, max = { default = 1 } },
  build = function(self, parts)
    local knob = widget.create("row", { style = "slider_knob" })
    parts.fill = widget.create("row", { style = "slider_fill", left = 0, top = 0, bottom = 0 })
    -- The knob is centred on a line of no width.
    parts.mark = widget.create("row", { top = 0, bottom = 0, width = 0, align = "center", justify = "center", knob })
    parts.track = widget.part(self, widget.create("row", { style = "slider_track", grow = 1, parts.fill, parts.mark }))
  end,
  sync = function(self)
    local parts, range = widget.parts(self), self.max - self.min
    local share = range > 0 and range < math.huge and (clamp(self, self.value) - self.min) / range or 0
    local length = ("%.3f%%"):format(share * 100)
    parts.fill.width, parts.mark.left = length, length
  end,
})

handlers.define("slider", {
  focusable = true,
  -- A finger may be about to scroll, so it moves nothing until it has gone sideways or is lifted.
  press = function(self, pointer)
    if not pointer.is_touch then follow(self, pointer) end
    return true
  end,
  keeps_drag = function(_, pointer)
    return math.abs(pointer.x - pointer.start_x) >= math.abs(pointer.y - pointer.start_y)
  end,
  drag = function(self, pointer)
    if not pointer.is_touch or pointer.has_strayed then follow(self, pointer) end
  end,
  release = follow,
  key = function(self, key)
    local way = key.role == "left" and -1 or key.role == "right" and 1
    if not way then return false end
    choose(self, clamp(self, self.value) + way * (self.step or (self.max - self.min) / KEY_STEPS))
    return true
  end,
})

return true
