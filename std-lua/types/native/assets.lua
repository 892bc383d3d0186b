---@meta native.assets
-- Generated from Neap's source; edits here are lost.

---@class native.assets
local native = {}

---Loads an asset, of the given kind if there is one. Returns its id, its kind and its normalised path.
---@param path string
---@param kind string?
---@return integer
---@return string
---@return string
function native.load(path, kind) end

---An image's width and height.
---@param image integer
---@return integer
---@return integer
function native.image_size(image) end

---Takes a count on an asset, or gives one back.
---@param asset integer
---@param is_taken boolean
function native.hold(asset, is_taken) end

return native
