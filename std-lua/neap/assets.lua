local handles = require("core.assets")

---Images, sprite sheets, maps, fonts, sounds and shaders. Wherever the engine takes an asset, it also takes the path.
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

---Makes a render target: an image that a camera draws. A name that is in use gives the same one, at the new size.
---Its path is the name behind "target:".
---@param name string
---@param width neap.Count In pixels.
---@param height neap.Count
---@return neap.Asset
function assets.target(name, width, height)
  return (handles.load(require("native.material").define_target(name, width, height)))
end

return assets
