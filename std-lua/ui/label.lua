-- Labels.

local failure = require("core.failure")
local lettering = require("ui.lettering")
local markup = require("text.markup")
local native = require("native.widgets")
local widget = require("ui.widget")

---@class neap.LabelSpec: neap.WidgetSpec
---@field text? neap.RichText|neap.Observable A string is never read as markup.
---@field wrap? boolean|neap.Observable Whether a line that is too long breaks. True by default.

local MAX_BYTES = 2 ^ 20

return (
  widget.kind({
    name = "label",
    spec = "neap.LabelSpec",
    properties = {
      text = {
        default = "",
        verify = function(text)
          local bytes = type(text) == "number" and 0 or #markup.plain(text)
          if bytes > MAX_BYTES then
            failure.raise("a text has at most %d bytes, and this one has %d", MAX_BYTES, bytes)
          end
        end,
      },
      wrap = { default = true },
    },
    sync = function(label)
      lettering.hold_fonts(label)
      lettering.write(label, label.text, nil, label.max_lines)
      -- A single line needs a width at which to be cut.
      native.take_text(label[1].id, label.wrap or label.max_lines == 1)
    end,
  })
)
