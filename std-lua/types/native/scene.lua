---@meta native.scene
-- Generated from Neap's source; edits here are lost.

---@class native.scene
local native = {}

---Where poses, marks and page marks are; the number of slots, the doubles in a row, and the bits of a page.
---@return lightuserdata
---@return lightuserdata
---@return lightuserdata
---@return integer
---@return integer
---@return integer
function native.layout() end

---Makes a node, as the last child of `parent`.
---@param parent integer
---@return integer
function native.create(parent) end

---Frees a node and its descendants.
---@param node integer
function native.destroy(node) end

---Makes a node the last child of `parent`.
---@param node integer
---@param parent integer
function native.set_parent(node, parent) end

---Gives a node the pose that leaves it in the world as it was under `old_parent`.
---@param node integer
---@param old_parent integer
function native.keep_world_pose(node, old_parent) end

---The root, which is slot 0, counts as its own parent.
---@param node integer
---@return integer
function native.parent(node) end

---The oldest child.
---@param node integer
---@return integer?
function native.first_child(node) end

---The parent's next child.
---@param node integer
---@return integer?
function native.next_sibling(node) end

---The next node in tree order, within the subtree of `top`.
---@param node integer
---@param top integer
---@return integer?
function native.next_in_subtree(node, top) end

---The number of nodes.
---@return integer
function native.count() end

---A node's own visible, active, paused, y_sort, layer, z_index and time_scale.
---@param node integer
---@return boolean
---@return boolean
---@return boolean
---@return boolean
---@return integer?
---@return number
---@return number
function native.settings(node) end

---Sets what `settings` gives.
---@param node integer
---@param visible boolean
---@param active boolean
---@param paused boolean
---@param y_sort boolean
---@param layer integer?
---@param z_index number
---@param time_scale number
function native.set_settings(node, visible, active, paused, y_sort, layer, z_index, time_scale) end

---With its ancestors' settings: a node's rate of time (nil while it stands still), whether it is drawn, and its layer.
---@param node integer
---@return number?
---@return boolean
---@return integer
function native.inherited(node) end

---Whether a node is drawn between fixed steps.
---@param node integer
---@return boolean
function native.is_interpolated(node) end

---Sets whether a node is drawn between fixed steps.
---@param node integer
---@param is_on boolean
function native.set_interpolated(node, is_on) end

---From a node's space to the world's.
---@param node integer
---@param x number
---@param y number
---@return number
---@return number
function native.to_world(node, x, y) end

---Where in the world a node is drawn, which for an interpolated one is between two fixed steps.
---@param node integer
---@return number
---@return number
function native.drawn_position(node) end

---From the world's space to a node's.
---@param node integer
---@param x number
---@param y number
---@return number
---@return number
function native.to_local(node, x, y) end

---A node's rotation in the world.
---@param node integer
---@return number
function native.world_rotation(node) end

---Gives a node a camera. It has bounds if `bounds_x` is given, and a background if `red` is.
---@param node integer
---@param enabled boolean
---@param zoom number
---@param shake_x number
---@param shake_y number
---@param target integer?
---@param red number?
---@param green number
---@param blue number
---@param alpha number
---@param view_x number
---@param view_y number
---@param view_width number
---@param view_height number
---@param bounds_x number?
---@param bounds_y number
---@param bounds_width number
---@param bounds_height number
function native.set_camera(node, enabled, zoom, shake_x, shake_y, target, red, green, blue, alpha, view_x, view_y, view_width, view_height, bounds_x, bounds_y, bounds_width, bounds_height) end

---Takes a node's camera away.
---@param node integer
function native.remove_camera(node) end

return native
