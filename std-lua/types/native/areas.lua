---@meta native.areas
-- Generated from Neap's source; edits here are lost.

---@class native.areas
local native = {}

---Gives a node an area, or changes the one that it has: a circle, or with a `height` a box.
---@param node integer
---@param size number
---@param height number?
---@param x number
---@param y number
---@param layer integer
---@param mask integer
---@param is_enabled boolean
function native.set(node, size, height, x, y, layer, mask, is_enabled) end

---What `set` was given; all nil or zero for a node that has no area.
---@param node integer
---@return number?
---@return number?
---@return number
---@return number
---@return integer
---@return integer
---@return boolean
function native.get(node) end

---Takes a node's area away.
---@param node integer
function native.remove(node) end

---Finds which overlaps have begun and ended, for `next_event`.
function native.detect() end

---The node that watches, the other one, and whether their overlap has begun. Nil after the last.
---@return integer?
---@return integer?
---@return boolean
function native.next_event() end

---As `next_event`, for a node that is about to go, or to lose its area. The last ones end its overlaps.
---@param node integer
---@return integer?
---@return integer?
---@return boolean
function native.end_overlap(node) end

---Finds the areas on the layers of `mask` in a circle, or with a `height` a box, about a point. Counts them.
---@param x number
---@param y number
---@param size number
---@param height number?
---@param mask integer
---@return integer
function native.find(x, y, size, height, mask) end

---Finds the areas on the layers of `mask` that overlap a node's. Counts them.
---@param node integer
---@param mask integer
---@return integer
function native.find_overlapping(node, mask) end

---Takes the oldest of what was found.
---@return integer?
function native.take_oldest() end

---Takes, of what was found, the one whose centre is nearest to a point, with that distance.
---@param x number
---@param y number
---@return integer?
---@return number
function native.take_nearest(x, y) end

return native
