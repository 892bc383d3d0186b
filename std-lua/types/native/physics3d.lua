---@meta native.physics3d
-- Generated from Neap's source; edits here are lost.

---@class native.physics3d
local native = {}

---Sets gravity.
---@param x number
---@param y number
---@param z number
function native.set_gravity(x, y, z) end

---Adds a point for the next convex shape.
---@param x number
---@param y number
---@param z number
function native.point(x, y, z) end

---Makes a box, sphere, capsule, cylinder or convex shape, numbered from 1. A sphere's radius is its `width`.
---@param kind integer
---@param width number
---@param height number
---@param depth number
function native.shape(kind, width, height, depth) end

---Makes the convex hull or the mesh of a model.
---@param model integer
---@param is_convex boolean
function native.model_shape(model, is_convex) end

---Moves and turns the held shape.
---@param x number
---@param y number
---@param z number
---@param pitch number
---@param yaw number
---@param roll number
function native.place(x, y, z, pitch, yaw, roll) end

---Takes one fixed step.
function native.step() end

---Casts a ray. Gives the number of hits.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param wants_all boolean
---@param mask integer
---@param sensors boolean
---@param ignore integer?
---@return integer
function native.raycast(x1, y1, z1, x2, y2, z2, wants_all, mask, sensors, ignore) end

---Moves the held shape by `x`, `y` and `z`. Gives the number of hits.
---@param x number
---@param y number
---@param z number
---@param mask integer
---@param sensors boolean
---@param ignore integer?
---@return integer
function native.shapecast(x, y, z, mask, sensors, ignore) end

---Finds the nodes at a point. Gives their number.
---@param x number
---@param y number
---@param z number
---@param mask integer
---@param sensors boolean
---@param ignore integer?
---@return integer
function native.at_point(x, y, z, mask, sensors, ignore) end

---A body's linear and angular velocity.
---@param node integer
---@return number
---@return number
---@return number
---@return number
---@return number
---@return number
function native.velocity(node) end

---Sets those parts of a body's velocity that are given.
---@param node integer
---@param x number?
---@param y number?
---@param z number?
---@param about_x number?
---@param about_y number?
---@param about_z number?
function native.set_velocity(node, x, y, z, about_x, about_y, about_z) end

---Applies a force, or a torque if `is_turn`, or the impulse of either; at a point, if that is given.
---@param node integer
---@param is_impulse boolean
---@param is_turn boolean
---@param x number
---@param y number
---@param z number
---@param at_x number?
---@param at_y number
---@param at_z number
function native.push(node, is_impulse, is_turn, x, y, z, at_x, at_y, at_z) end

---Puts a body at a point of the world.
---@param node integer
---@param x number
---@param y number
---@param z number
function native.teleport(node, x, y, z) end

---Moves a character. Gives how far it came.
---@param node integer
---@param x number
---@param y number
---@param z number
---@return number
---@return number
---@return number
function native.move_character(node, x, y, z) end

---Joins a body to another, or to the world. The joint holds nothing until it is set.
---@param kind integer
---@param node integer
---@param other integer?
---@param x number
---@param y number
---@param z number
---@param other_x number?
---@param other_y number
---@param other_z number
---@param axis_x number
---@param axis_y number
---@param axis_z number
---@return integer
function native.add_joint(kind, node, other, x, y, z, other_x, other_y, other_z, axis_x, axis_y, axis_z) end

---Gravity.
---@return number
---@return number
---@return number
function native.gravity() end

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
---@return number
---@return number
---@return boolean
---@return integer
---@return integer
---@return integer
---@return integer
function native.contact() end

---One hit's node, point, normal, fraction, name and layer.
---@param place integer
---@return integer
---@return number
---@return number
---@return number
---@return number
---@return number
---@return number
---@return number
---@return integer
---@return integer
function native.hit(place) end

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

---Begins a list of colliders.
function native.begin_colliders() end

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
function native.set_body(node, has_colliders, kind, mass, gravity_scale, damping, angular_damping, fixed_rotation, continuous, can_sleep, max_slope, step_height, top_down) end

---Takes a body out of the simulation for good.
---@param node integer
function native.retire(node) end

---Removes a node's body, if it has one.
---@param node integer
function native.remove_body(node) end

---A body's mass.
---@param node integer
---@return number
function native.mass(node) end

---Whether a body sleeps.
---@param node integer
---@return boolean
function native.is_sleeping(node) end

---Finds the nodes that a body is in contact with, by any collider or by those with a name. Gives their number.
---@param node integer
---@param name integer?
---@return integer
function native.touching(node, name) end

---Lets a character fall through a one-way floor.
---@param node integer
function native.drop_through(node) end

---The normal of a character's floor, wall or ceiling, numbered from 1.
---@param node integer
---@param side integer
---@return number?
---@return number?
---@return number?
function native.normal(node, side) end

---The node that a character stands on.
---@param node integer
---@return integer?
function native.floor(node) end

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
function native.set_joint(joint, is_holding, collide, least, most, motor_speed, motor_force, stiffness, damping, length) end

---Removes a joint.
---@param joint integer
function native.remove_joint(joint) end

---A joint's position and length.
---@param joint integer
---@return number
---@return number
function native.joint_state(joint) end

return native
