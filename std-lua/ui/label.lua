-- Labels.

local failure = require("core.failure")
local native = require("native.widgets")
local pen = require("scene.pen")
local tree = require("ui.tree")
local widget = require("ui.widget")

---@class neap.LabelSpec: neap.WidgetSpec
---@field text? string|number|neap.Observable Never read as markup.
---@field wrap? boolean|neap.Observable Whether a line that is too long breaks. True by default.

local MAX_BYTES = 2 ^ 20
---Filled anew for each label.
local style = {}

return (
  widget.kind({
    name = "label",
    spec = "neap.LabelSpec",
    properties = {
      text = {
        default = "",
        verify = function(text)
          if type(text) == "string" and #text > MAX_BYTES then
            failure.raise("a text has at most %d bytes, and this one has %d", MAX_BYTES, #text)
          end
        end,
      },
      wrap = { default = true },
    },
    sync = function(label)
      style.font, style.size, style.align, style.color = label.font, label.font_size, label.text_align, label.color
      tree.hold(label[1], "font", style.font)
      pen.text(label.text, style)
      native.take_text(label[1].id, label.wrap)
    end,
  })
)
