---@meta native.bodies
-- Generated from Neap's source; edits here are lost.

---@class native.bodies
local native = {}

---Begins a list of colliders.
function native.begin() end

---Adds the held shape to that list.
---@param name integer
---@param layer integer
---@param mask integer
---@param friction number
---@param bounce number
---@param density number
---@param sensor boolean
---@param one_way boolean
function native.collider(name, layer, mask, friction, bounce, density, sensor, one_way) end

---Gives a node a body, or changes its body. Unless it `has_colliders`, its colliders and its type stay.
---@param node integer
---@param has_colliders boolean
---@param kind integer
---@param mass number?
---@param gravity_scale number
---@param damping number
---@param angular_damping number
---@param fixed_rotation boolean
---@param continuous boolean
---@param can_sleep boolean
---@param max_slope number
---@param step_height number
---@param top_down boolean?
function native.set(node, has_colliders, kind, mass, gravity_scale, damping, angular_damping, fixed_rotation, continuous, can_sleep, max_slope, step_height, top_down) end

---Takes a body out of the simulation for good.
---@param node integer
function native.retire(node) end

---Removes a node's body, if it has one.
---@param node integer
function native.remove(node) end

---A body's linear and angular velocity.
---@param node integer
---@return number
---@return number
---@return number
function native.velocity(node) end

---Sets those parts of a body's velocity that are given.
---@param node integer
---@param x number?
---@param y number?
---@param angular number?
function native.set_velocity(node, x, y, angular) end

---Applies a force and a torque or, if `is_impulse`, their impulses; at a point, if that is given.
---@param node integer
---@param is_impulse boolean
---@param x number
---@param y number
---@param turn number
---@param at_x number?
---@param at_y number
function native.push(node, is_impulse, x, y, turn, at_x, at_y) end

---A body's mass.
---@param node integer
---@return number
function native.mass(node) end

---Whether a body sleeps.
---@param node integer
---@return boolean
function native.is_sleeping(node) end

---Puts a body at a point of the world.
---@param node integer
---@param x number
---@param y number
function native.teleport(node, x, y) end

---Finds the nodes that a body is in contact with, by any collider or by those with a name. Gives their number.
---@param node integer
---@param name integer?
---@return integer
function native.touching(node, name) end

---Moves a character. Gives how far it came.
---@param node integer
---@param x number
---@param y number
---@return number
---@return number
function native.move_character(node, x, y) end

---Lets a character fall through a one-way floor.
---@param node integer
function native.drop_through(node) end

---The normal of a character's floor, wall or ceiling, numbered from 1.
---@param node integer
---@param side integer
---@return number?
---@return number?
function native.normal(node, side) end

---The node that a character stands on.
---@param node integer
---@return integer?
function native.floor(node) end

return native
