---@meta _
-- Generated from Neap's source; edits here are lost.

---Searching the nodes' hit areas, in the world's space, as they stand now. Lists are oldest first. A search makes
---no garbage if it is given a list to fill as `into`.
---@class neap.areas
neap.areas = {}

---The nodes whose areas hold a point.
---@param x number
---@param y number
---@param mask neap.Layers? All layers by default.
---@param into table?
---@return neap.Node[]
function neap.areas.at_point(x, y, mask, into) end

---The nodes whose areas overlap a circle.
---@param x number
---@param y number
---@param radius neap.NonNegative
---@param mask neap.Layers? All layers by default.
---@param into table?
---@return neap.Node[]
function neap.areas.in_circle(x, y, radius, mask, into) end

---The nodes whose areas overlap a box that is centred on a point.
---@param x number
---@param y number
---@param width neap.NonNegative
---@param height neap.NonNegative
---@param mask neap.Layers? All layers by default.
---@param into table?
---@return neap.Node[]
function neap.areas.in_box(x, y, width, height, mask, into) end

---Of the nodes whose areas overlap a circle, the one whose area's centre is nearest to the circle's, if any.
---@param x number
---@param y number
---@param radius neap.NonNegative
---@param mask neap.Layers? All layers by default.
---@param ignore neap.AnyNode? One to leave out, such as the one that asks.
---@return neap.Node? node
---@return number? # distance Between the centres.
function neap.areas.nearest(x, y, radius, mask, ignore) end
