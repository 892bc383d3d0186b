---@meta _
-- Generated from Neap's source; edits here are lost.

---The player's settings: small values by name, kept as safely as a save.
---@class neap.prefs
neap.prefs = {}

---Writes any change that is still waiting. Gives true once all are on the disk, or nil and why they are not.
---@return boolean? is_saved
---@return string? message
function neap.prefs.flush() end

---The value of a setting, or `default` if the player has none. A table is a copy.
---@param key string
---@param default any?
---@return any
function neap.prefs.get(key, default) end

---Changes a setting, or removes it with nil, and writes it at once. If the same one changes again within half a
---second, that is written when the time is over or the game ends. After a failure it still holds for this run.
---@param key string
---@param value any Plain data, as in a save.
---@return boolean? is_saved
---@return string? message
function neap.prefs.set(key, value) end

---The names of the settings that the player has, sorted.
---@return string[]
function neap.prefs.keys() end
