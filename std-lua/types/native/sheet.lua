---@meta native.sheet
-- Generated from Neap's source; edits here are lost.

---@class native.sheet
local native = {}

---A sheet's frames, clips and slices, and the path of its image, which is then loaded.
---@param path string
---@return table
---@return string
function native.read(path) end

---Goes up each time that an asset is reloaded.
---@param asset integer
---@return integer
function native.version(asset) end

---Goes up whenever any asset's version does.
---@return number
function native.changes() end

---Makes a node's sprite, or a new one, show a region of an image that was trimmed by the last four numbers.
---@param node integer
---@param image integer
---@param x number
---@param y number
---@param width number
---@param height number
---@param left integer
---@param top integer
---@param right integer
---@param bottom integer
function native.show(node, image, x, y, width, height, left, top, right, bottom) end

return native
