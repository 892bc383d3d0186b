---@meta native.physics
-- Generated from Neap's source; edits here are lost.

---@class native.physics
local native = {}

---Gravity.
---@return number
---@return number
function native.gravity() end

---Sets gravity.
---@param x number
---@param y number
function native.set_gravity(x, y) end

---Adds a point for the next polygon or chain.
---@param x number
---@param y number
function native.point(x, y) end

---Makes a box, circle, capsule, polygon, chain or closed chain, numbered from 1. A circle's radius is its `width`.
---@param kind integer
---@param width number
---@param height number
---@param x number
---@param y number
---@param rotation number
function native.shape(kind, width, height, x, y, rotation) end

---Takes one fixed step.
function native.step() end

---The node of a body that has left the simulation, and that has not been reported.
---@return integer?
function native.faulty() end

---Refuses, with what has happened to that body, which is called `title`.
---@param title string
function native.report_fault(title) end

---Holds the next contact to report. Gives its nodes, and whether it begins.
---@return integer?
---@return integer?
---@return boolean
function native.next_contact() end

---Ends and holds a node's oldest contact. Gives its nodes.
---@param node integer
---@return integer?
---@return integer?
function native.end_contact(node) end

---The held contact's point, normal, speed, whether it is a sensor's, its two names, and its two layers.
---@return number
---@return number
---@return number
---@return number
---@return number
---@return boolean
---@return integer
---@return integer
---@return integer
---@return integer
function native.contact() end

---Casts a ray. Gives the number of hits.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param wants_all boolean
---@param mask integer
---@param sensors boolean
---@param ignore integer?
---@return integer
function native.raycast(x1, y1, x2, y2, wants_all, mask, sensors, ignore) end

---Moves the held shape by `x` and `y`. Gives the number of hits.
---@param x number
---@param y number
---@param mask integer
---@param sensors boolean
---@param ignore integer?
---@return integer
function native.shapecast(x, y, mask, sensors, ignore) end

---One hit's node, point, normal, fraction, name and layer.
---@param place integer
---@return integer
---@return number
---@return number
---@return number
---@return number
---@return number
---@return integer
---@return integer
function native.hit(place) end

---Finds the nodes at a point. Gives their number.
---@param x number
---@param y number
---@param mask integer
---@param sensors boolean
---@param ignore integer?
---@return integer
function native.at_point(x, y, mask, sensors, ignore) end

---Finds the nodes that the held shape overlaps. Gives their number.
---@param mask integer
---@param sensors boolean
---@param ignore integer?
---@return integer
function native.overlap(mask, sensors, ignore) end

---One of the nodes that were found.
---@param place integer
---@return integer
function native.node(place) end

---Draws colliders and joints over this frame.
function native.draw() end

return native
