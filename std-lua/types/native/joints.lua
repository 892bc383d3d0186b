---@meta native.joints
-- Generated from Neap's source; edits here are lost.

---@class native.joints
local native = {}

---Joins a body to another, or to the world. The joint holds nothing until it is `set`.
---@param kind integer
---@param node integer
---@param other integer?
---@param x number
---@param y number
---@param other_x number?
---@param other_y number
---@param axis_x number
---@param axis_y number
---@return integer
function native.add(kind, node, other, x, y, other_x, other_y, axis_x, axis_y) end

---Changes a joint. It has limits if `least` is given, and keeps its length unless that is.
---@param joint integer
---@param is_holding boolean
---@param collide boolean
---@param least number?
---@param most number
---@param motor_speed number?
---@param motor_force number?
---@param stiffness number
---@param damping number
---@param length number?
function native.set(joint, is_holding, collide, least, most, motor_speed, motor_force, stiffness, damping, length) end

---Removes a joint.
---@param joint integer
function native.remove(joint) end

---A joint's position and length.
---@param joint integer
---@return number
---@return number
function native.state(joint) end

return native
