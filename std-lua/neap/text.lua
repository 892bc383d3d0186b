local assets = require("core.assets")
local check = require("core.check")
local data = require("core.data")
local markup = require("text.markup")
local native = require("native.text")
local strict = require("core.strict")

---What all texts have in common, whether a node, a label or `neap.draw.text` shows them.
---@class neap.text
---@field fallback_fonts (string|neap.Asset)[] For the characters that a text's own fonts lack. Set the whole list.
local text = {}

---Turns a template with `[color=#rrggbb]` and `[/color]` tags into spans, with each `{name}` replaced by that field of
---`values`. A value is never read as markup, so a player's text is safe there.
---@param template string
---@param values? table
---@param colors? table<string, neap.Color> Names for tags such as `[color=rare]`.
---@return neap.TextSpan[]
function text.markup(template, values, colors)
  return (markup.spans(markup.parse(template), values, colors, "neap.text.markup: the template"))
end

local fallback_fonts, checkers = {}, check.fields("neap.text", "neap.text")

---@param fonts (string|neap.Asset)[]
local function set_fallback_fonts(_, fonts)
  checkers.fallback_fonts(fonts)
  local ids = {}
  for index, font in ipairs(fonts) do
    ids[index] = assets.id(font, "font")
  end
  native.set_fallback_fonts(ids)
  fallback_fonts = data.copy(fonts)
end

local getters = { fallback_fonts = function() return assets.as_read(fallback_fonts) end }

return setmetatable(text, strict.class("neap.text", {}, getters, { fallback_fonts = set_fallback_fonts }))
