-- How the text of a widget is set: the properties that labels inherit, and handing them to the pen.

local assets = require("core.assets")
local failure = require("core.failure")
local pen = require("scene.pen")
local tree = require("ui.tree")
local widget = require("ui.widget")

local lettering = {}

---@class neap.Look
---@field text_outline? neap.NonNegative|neap.Observable A border around glyphs. This and the next four are inherited.
---@field text_outline_color? neap.Color|neap.Observable Black by default.
---@field max_lines? neap.Count|neap.Observable A text that needs more lines is cut short, and ends in an ellipsis.
---@field line_spacing? neap.Positive|neap.Observable Multiplies the distance between lines.
---@field fallback_fonts? (string|neap.Asset)[]|neap.Observable For the characters that `font` lacks.

local MAX_FALLBACK_FONTS, NONE = 16, {}

---@param fonts (string|neap.Asset)[]
local function verify_fonts(fonts)
  if #fonts > MAX_FALLBACK_FONTS then failure.raise("a text has at most %d fallback fonts", MAX_FALLBACK_FONTS) end
  for _, font in ipairs(fonts) do
    assets.id(font, "font")
  end
end

widget.extend("neap.WidgetSpec", {
  text_outline = { styled = true, inherited = true, default = 0 },
  text_outline_color = { styled = true, inherited = true, default = pen.OUTLINE_COLOR },
  max_lines = { styled = true, inherited = true },
  line_spacing = { styled = true, inherited = true },
  fallback_fonts = { styled = true, inherited = true, verify = verify_fonts },
})

---Filled anew for each text.
local style = {}

---Gives the pen a text, set as the widget's properties say.
---@param self neap.Widget
---@param text neap.RichText
---@param width? number
---@param max_lines? integer
function lettering.write(self, text, width, max_lines)
  style.font, style.size, style.align, style.color = self.font, self.font_size, self.text_align, self.color
  style.outline, style.outline_color = self.text_outline, self.text_outline_color
  style.line_spacing, style.fallback_fonts = self.line_spacing, self.fallback_fonts
  style.width, style.max_lines = width, max_lines
  pen.text(text, style)
end

---Keeps the widget's fonts loaded, in place of those that it had.
---@param self neap.Widget
function lettering.hold_fonts(self)
  local record, fonts, index = self[1], self.fallback_fonts or NONE, 1
  tree.hold(record, "font", self.font)
  while fonts[index] or record.held and record.held["font " .. index] do
    tree.hold(record, "font " .. index, fonts[index])
    index = index + 1
  end
end

return lettering
