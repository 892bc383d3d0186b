-- The texts of assets/strings.csv as observable values, so that labels follow the language.

local options = require("options")

local strings = neap.data.translations("assets/strings.csv")
local COLORS = { gold = "#ffd36b", sea = "#7be3f5", blood = "#ff8793" }

-- A language that was kept from another version of the game may be gone.
options.language:watch(nil, function(language)
  for _, known in ipairs(strings.languages) do
    if known == language then strings.language = language end
  end
end)

local say = {}

---@param key string|neap.Observable
---@param values? table For its placeholders. They may be observable too.
---@return neap.Observable
function say.text(key, values) return neap.ui.translate(strings, key, values) end

---The same, for a text with colour tags.
---@param key string
---@param values? table
---@return neap.Observable
function say.markup(key, values) return neap.ui.translate_markup(strings, key, values, COLORS) end

return say
