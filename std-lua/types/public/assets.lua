---@meta _
-- Generated from Neap's source; edits here are lost.

---Images, fonts and sounds. Wherever the engine takes an asset, it also takes the path.
---@class neap.assets
neap.assets = {}

---Loads a file now, unless it is in memory.
---@param path string Relative to the game, such as "assets/ship.png".
---@return neap.Asset
function neap.assets.load(path) end
