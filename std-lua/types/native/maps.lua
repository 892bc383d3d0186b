---@meta native.maps
-- Generated from Neap's source; edits here are lost.

---@class native.maps
local native = {}

---Loads a map's images. Returns this version of the map, a description of it, and the paths of those assets.
---@param asset integer
---@return userdata
---@return table
---@return string[]
function native.open(asset) end

---Has a node draw a layer of tiles or an image. The tiles that were set while it drew `older_layer` of an
---`older` version stay.
---@param node integer
---@param opened userdata
---@param index integer
---@param is_sharp boolean
---@param older userdata?
---@param older_layer integer?
function native.show(node, opened, index, is_sharp, older, older_layer) end

---What a map knows of a tile; nothing if it has no such tile.
---@param opened userdata
---@param tile integer
---@return table
function native.tile_info(opened, tile) end

---The number of the tile that has `id` in a tileset or, with no id, of the first whose class is `name`.
---@param opened userdata
---@param name string
---@param id integer?
---@return integer?
function native.find_tile(opened, name, id) end

---The tile whose picture `tile` shows after `time` seconds; nothing unless it is animated.
---@param opened userdata
---@param tile integer
---@param time number
---@return integer?
function native.frame(opened, tile, time) end

---How a sprite shows a tile object of this size after `time` seconds.
---@param opened userdata
---@param cell integer
---@param size table
---@param time number
---@return table
function native.picture(opened, cell, size, time) end

---Begins the colliders of a layer. `left_out` has the indices of the objects that get none.
---@param opened userdata
---@param index integer
---@param is_solid boolean
---@param left_out table
---@return userdata
function native.solids(opened, index, is_solid, left_out) end

---The patches of colliders that have changed, with the tiles that `node` draws if it is given.
---@param solids userdata
---@param node integer?
---@return table
function native.changed_patches(solids, node) end

---Goes up each time an asset is reloaded.
---@param asset integer
---@return integer
function native.version(asset) end

---Has a node draw no layer.
---@param node integer
function native.hide(node) end

---What is in a cell, with its flags.
---@param node integer
---@param column integer
---@param row integer
---@return integer
function native.cell(node, column, row) end

---Changes a cell, and tells whether it was different.
---@param node integer
---@param column integer
---@param row integer
---@param tile integer
---@param flags integer
---@return boolean
function native.set_cell(node, column, row, tile, flags) end

---Sets how many seconds a layer's animations have run.
---@param node integer
---@param time number
function native.set_time(node, time) end

---The cell that holds a point of a map.
---@param map integer
---@param x number
---@param y number
---@return integer
---@return integer
function native.cell_at(map, x, y) end

---The middle of a cell of a map.
---@param map integer
---@param column integer
---@param row integer
---@return number
---@return number
function native.cell_center(map, column, row) end

---The middle of the bottom view, in a node's space. Nothing while no camera gives one.
---@param node integer
---@return number?
---@return number?
function native.view_center(node) end

return native
