---@meta _
-- Generated from Neap's source; edits here are lost.

---A game's texts in several languages. When the file is saved, `get` gives the new ones.
---@class neap.Translations
---@field path string Relative to the game, in its plainest spelling.
---@field language string The one that `get` gives; the fallback at first. Setting another emits `language_changed`.
---@field languages string[] As the header has them.
---@field fallback string The language that stands in for empty cells.
local Translations = {}

---The text for a key, with each `{name}` replaced by that field of `values`. If no text is there, even in the
---fallback language, it gives the key, and logs a warning once.
---@param key string|number
---@param values table?
---@return string
function Translations:get(key, values) end

---Like `get`, for a text with colour tags, as `neap.text.markup` reads them. The values stay plain text.
---@param key string|number
---@param values table?
---@param colors table<string, neap.Color>? Names for tags such as `[color=rare]`.
---@return neap.TextSpan[]
function Translations:markup(key, values, colors) end

---Whether `get` has a text for this key.
---@param key string|number
---@return boolean
function Translations:has(key) end
