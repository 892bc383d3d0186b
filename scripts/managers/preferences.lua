local settings = require("settings")

---Reads the settings from the player's prefs, applies them, and writes back each change.
---@class Preferences: neap.Manager
local Preferences = neap.manager("Preferences")

function Preferences:init()
  for name, default in pairs(settings) do
    settings[name] = neap.prefs.get(name, default)
    neap.mvc.facade("game"):view(self, { ["settings." .. name] = function(value) neap.prefs.set(name, value) end })
  end
  neap.mvc.field(settings, "music"):watch(self, function(volume) neap.audio.bus("music").volume = volume end)
  neap.mvc.field(settings, "sounds"):watch(self, function(volume) neap.audio.bus("sfx").volume = volume end)
  neap.mvc.field(settings, "fullscreen"):watch(self, function(is_on) neap.window.fullscreen = is_on end)
end

return Preferences
