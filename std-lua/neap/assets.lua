local handles = require("core.assets")

---Images, fonts and sounds. Wherever the engine takes an asset, it also takes the path.
---@class neap.assets
local assets = {}

---Loads a file now, unless it is in memory.
---@param path string Relative to the game, such as "assets/ship.png".
---@return neap.Asset
function assets.load(path) return (handles.load(path)) end

return assets
