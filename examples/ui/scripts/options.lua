-- The player's options, as observable values that are kept between runs. A control is bound straight to one.

---@param name string
---@param default any
---@return neap.Observable
local function kept(name, default)
  local option = neap.mvc.value(neap.prefs.get(name, default))
  option:watch(nil, function(value, old)
    if old ~= nil then neap.prefs.set(name, value) end
  end)
  return option
end

local options = {
  name = kept("name", "Ada"),
  language = kept("language", "en"),
  accent = kept("accent", "#3d74f0"),
  volume = kept("volume", 80),
  fullscreen = kept("fullscreen", false),
}

options.volume:watch(nil, function(percent) neap.audio.bus("sfx").volume = percent / 100 end)
options.fullscreen:watch(nil, function(is_on) neap.window.fullscreen = is_on end)

return options
