-- Progress bars.

local widget = require("ui.widget")

---Its children, such as a label, lie over the bar.
---@class neap.ProgressBarSpec: neap.WidgetSpec
---@field [integer] neap.Widget|false
---@field value? number|neap.Observable From `min` to `max`.
---@field min? number|neap.Observable 0 by default.
---@field max? number|neap.Observable 1 by default.
---@field fill_color? neap.Color|neap.Observable In place of the background of the style "progress_bar_fill".

return (
  widget.kind({
    name = "progress_bar",
    spec = "neap.ProgressBarSpec",
    layout = "stack",
    children = true,
    properties = {
      value = { default = 0 },
      min = { default = 0 },
      max = { default = 1 },
      fill_color = { styled = true },
    },
    build = function(bar, parts)
      parts.fill = widget.create("row", { style = "progress_bar_fill", left = 0, top = 0, bottom = 0 })
      widget.part(bar, parts.fill)
    end,
    sync = function(bar)
      local fill, range = widget.parts(bar).fill, bar.max - bar.min
      local share = range > 0 and math.min(math.max((bar.value - bar.min) / range, 0), 1) or 0
      fill.width = ("%.3f%%"):format(share == share and share * 100 or 0)
      fill.background, fill.radius = bar.fill_color, bar.radius
    end,
  })
)
