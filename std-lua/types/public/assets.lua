---@meta _
-- Generated from Neap's source; edits here are lost.

---Images, sprite sheets, maps, fonts, sounds and shaders. Wherever the engine takes an asset, it also takes the path.
---@class neap.assets
neap.assets = {}

---Loads a file now, unless it is in memory.
---@param path string Relative to the game, such as "assets/ship.png".
---@return neap.Asset
function neap.assets.load(path) end

---Makes a render target: an image that a camera draws. A name that is in use gives the same one, at the new size.
---Its path is the name behind "target:".
---@param name string
---@param width neap.Count In pixels.
---@param height neap.Count
---@return neap.Asset
function neap.assets.target(name, width, height) end
