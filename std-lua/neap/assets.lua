local handles = require("core.assets")

---Images, sprite sheets, fonts and sounds. Wherever the engine takes an asset, it also takes the path.
---@class neap.assets
local assets = {}

---Loads a file now, unless it is in memory.
---@param path string Relative to the game, such as "assets/ship.png".
---@return neap.Asset
function assets.load(path)
  local asset = handles.load(path)
  -- A sheet's image is loaded with it.
  if asset.kind == "sheet" then require("animation.sheets").exported(asset) end
  return asset
end

return assets
