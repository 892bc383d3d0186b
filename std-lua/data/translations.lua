-- Texts by key and language.

local check = require("core.check")
local events = require("core.events")
local failure = require("core.failure")
local markup = require("text.markup")
local strict = require("core.strict")
local system = require("native.system")

---@class TextSource: TableSource
---@field language string? The header of the chosen language; nil follows the fallback.
---@field chain string[] The columns in which a text is looked for, in order.
---@field templates table<any, string[]> By key: a text's plain pieces, with a placeholder's name between each two.
---@field warned table<any, true>
---@field warnings integer

local translations = { is_translations = true }

local MOST_WARNINGS = 100
local NO_VALUES = {}

---What is the same in `pt-BR` and `pt_br`.
---@param language string
---@return string
local function fold(language) return (language:lower():gsub("[%s_]", "-")) end

---The columns of a language and of those that it is a variety of: `pt-BR`, then `pt`. Also the first one's header.
---@param version TableVersion
---@param language string
---@return string[] columns
---@return string? header
local function varieties(version, language)
  local columns, header, wanted = {}, nil, fold(language)
  while wanted do
    for place, name in ipairs(version.names) do
      if name ~= version.key and fold(version.titles[place]) == wanted then
        columns[#columns + 1], header = name, header or version.titles[place]
      end
    end
    wanted = wanted:match("^(.+)%-")
  end
  return columns, header
end

---@param source TextSource
local function start_afresh(source)
  source.chain, source.language = varieties(source.version, source.language or "")
  table.insert(source.chain, source.version.fallback)
  source.templates, source.warned, source.warnings = {}, {}, 0
end
translations.revise = start_afresh

---@param source TextSource
---@param key any
---@return string[]?
local function template(source, key)
  local index = not source.templates[key] and source.version:find(key)
  for _, column in ipairs(index and source.chain or NO_VALUES) do
    local text = source.version:value(column, index --[[@as integer]])
    if text then
      source.templates[key] = markup.parse((text:gsub("\r\n?", "\n")))
      break
    end
  end
  return source.templates[key]
end

---@param source TextSource
---@param key any
local function warn_of(source, key)
  if source.warned[key] or source.warnings == MOST_WARNINGS then return end
  source.warned[key], source.warnings = true, source.warnings + 1
  local version = source.version
  local hint = version:find(key) and "" or system.hint(tostring(key), version:column(version.key) or NO_VALUES)
  local message = ("%s: '%s' has no text for the key %s%s"):format(
    failure.caller(),
    source.path,
    strict.show(key),
    hint
  )
  system.log("warn", message)
end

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
---@param values? table
---@return string
function Translations:get(key, values)
  local pieces = template(self[1], key)
  if not pieces then
    warn_of(self[1], key)
    return tostring(key)
  end
  if not pieces[2] then return pieces[1] end
  local parts = { pieces[1] }
  for place = 2, #pieces, 2 do
    local name = pieces[place]
    local value = markup.value(name, values)
    if value == nil then failure.raise("Translations:get: %s needs a value for {%s}", strict.show(key), name) end
    parts[place], parts[place + 1] = tostring(value), pieces[place + 1]
  end
  return table.concat(parts)
end

---Like `get`, for a text with colour tags, as `neap.text.markup` reads them. The values stay plain text.
---@param key string|number
---@param values? table
---@param colors? table<string, neap.Color> Names for tags such as `[color=rare]`.
---@return neap.TextSpan[]
function Translations:markup(key, values, colors)
  local pieces = template(self[1], key)
  if not pieces then
    warn_of(self[1], key)
    return { { text = tostring(key) } }
  end
  return (markup.spans(pieces, values, colors, "Translations:markup: " .. strict.show(key)))
end

---Whether `get` has a text for this key.
---@param key string|number
---@return boolean
function Translations:has(key) return template(self[1], key) ~= nil end

---@param face table
---@return string
local function fallback_of(face)
  local version = face[1].version
  return version.titles[version.places[version.fallback]]
end

---@param face table
---@return string[]
local function languages_of(face)
  local version, languages = face[1].version, {}
  for place, name in ipairs(version.names) do
    if name ~= version.key then languages[#languages + 1] = version.titles[place] end
  end
  return languages
end

local check_field = check.fields("Translations", "neap.Translations")

local class = strict.class("translations", Translations, {
  path = function(face) return face[1].path end,
  language = function(face) return face[1].language or fallback_of(face) end,
  languages = languages_of,
  fallback = fallback_of,
}, {
  language = function(face, language)
    check_field.language(language)
    local source = face[1]
    local _, header = varieties(source.version, language)
    if not header then
      local hint = system.hint(language, languages_of(face))
      failure.raise("'%s' has no language %s%s", source.path, strict.show(language), hint)
    end
    local is_other = header ~= face.language
    source.language = header
    start_afresh(source)
    if is_other then events.emit(events.game, "language_changed", header, face) end
  end,
})
check.define("neap.Translations", "translations", function(value) return debug.getmetatable(value) == class end)

---@param source TextSource
---@param former? TextSource
---@return neap.Translations
function translations.create(source, former)
  source.language = former and former.language
  start_afresh(source)
  return (setmetatable({ source }, class))
end

return translations
