-- Texts that follow the current language.

local events = require("core.events")
local observable = require("core.observable")
local values = require("ui.values")

---Goes up whenever a text may have changed.
local edition = observable.value(0)

local function advance() edition.value = edition.value + 1 end
events.on(false, events.game, "language_changed", advance)
events.on(false, events.game, "table_changed", function(face)
  if getmetatable(face) == "translations" then advance() end
end)

---@param texts neap.Translations
---@param key string|number|neap.Observable
---@param given? table
---@param colors? table<string, neap.Color> With these, the text is read as markup.
---@return neap.Observable
return function(texts, key, given, colors)
  local inputs, sources = { edition, values.is_observable(key) and key or nil }, {}
  for name, value in pairs(given or {}) do
    sources[name] = value
    if values.is_observable(value) then inputs[#inputs + 1] = value end
  end
  local function read(value)
    if values.is_observable(value) then return value.value end
    return value
  end
  return observable.derive(inputs, function()
    local now = {}
    for name, source in pairs(sources) do
      now[name] = read(source)
    end
    if colors then return (texts:markup(read(key), now, colors)) end
    return (texts:get(read(key), now))
  end)
end
