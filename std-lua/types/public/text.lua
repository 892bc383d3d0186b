---@meta _
-- Generated from Neap's source; edits here are lost.

---What all texts have in common, whether a node, a label or `neap.draw.text` shows them.
---@class neap.text
---@field fallback_fonts (string|neap.Asset)[] For the characters that a text's own fonts lack. Set the whole list.
neap.text = {}

---Turns a template with `[color=#rrggbb]` and `[/color]` tags into spans, with each `{name}` replaced by that field of
---`values`. A value is never read as markup, so a player's text is safe there.
---@param template string
---@param values table?
---@param colors table<string, neap.Color>? Names for tags such as `[color=rare]`.
---@return neap.TextSpan[]
function neap.text.markup(template, values, colors) end
