---@meta native.space
-- Generated from Neap's source; edits here are lost.

---@class native.space
local native = {}

---Gives nodes their third dimension. Returns where its poses are, and the doubles in each.
---@return lightuserdata
---@return integer
function native.open() end

---From a node's space to the world's.
---@param node integer
---@param x number
---@param y number
---@param z number
---@return number
---@return number
---@return number
function native.to_world(node, x, y, z) end

---From the world's space to a node's. A node with a scale of 0 gives its origin.
---@param node integer
---@param x number
---@param y number
---@param z number
---@return number
---@return number
---@return number
function native.to_local(node, x, y, z) end

---Where in the world a node is drawn, which for an interpolated one is between two fixed steps.
---@param node integer
---@return number
---@return number
---@return number
function native.drawn_position(node) end

---A direction of a node's, in the world. Scales have no say.
---@param node integer
---@param x number
---@param y number
---@param z number
---@return number
---@return number
---@return number
function native.direction(node, x, y, z) end

---How a node is turned in its parent's space, or in the world.
---@param node integer
---@param is_in_world boolean
---@return number
---@return number
---@return number
---@return number
function native.orientation(node, is_in_world) end

---Sets a node's angles.
---@param node integer
---@param x number
---@param y number
---@param z number
---@param w number
function native.set_orientation(node, x, y, z, w) end

---Turns a node further, about an axis of the world.
---@param node integer
---@param angle number
---@param x number
---@param y number
---@param z number
function native.turn(node, angle, x, y, z) end

---Turns a node's -z to a point of the world.
---@param node integer
---@param x number
---@param y number
---@param z number
---@param up_x number
---@param up_y number
---@param up_z number
function native.look_at(node, x, y, z, up_x, up_y, up_z) end

---An orientation after a further turn in its parent's space.
---@param turn_x number
---@param turn_y number
---@param turn_z number
---@param turn_w number
---@param x number
---@param y number
---@param z number
---@param w number
---@return number
---@return number
---@return number
---@return number
function native.add_turn(turn_x, turn_y, turn_z, turn_w, x, y, z, w) end

---The yaw, pitch and roll at `share` of the shortest way between two orientations, and that way's whole angle.
---@param share number
---@param x number
---@param y number
---@param z number
---@param w number
---@param to_x number
---@param to_y number
---@param to_z number
---@param to_w number
---@return number
---@return number
---@return number
---@return number
function native.angles_between(share, x, y, z, w, to_x, to_y, to_z, to_w) end

---Draws a line for this frame, between two points of a node's space.
---@param node integer
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param red number
---@param green number
---@param blue number
---@param alpha number
function native.draw_line(node, x1, y1, z1, x2, y2, z2, red, green, blue, alpha) end

---Gives a node an environment, or takes it away.
---@param node integer
---@param given table?
function native.set_environment(node, given) end

---Gives a node a camera. It is orthographic if `height` is given, and has a background if `red` is.
---@param node integer
---@param enabled boolean
---@param is_antialiased boolean
---@param fov number
---@param height number?
---@param near number
---@param far number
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
function native.set_camera(node, enabled, is_antialiased, fov, height, near, far, shake_x, shake_y, target, red, green, blue, alpha, view_x, view_y, view_width, view_height) end

---Takes a node's camera away.
---@param node integer
function native.remove_camera(node) end

---The start and the direction of the ray through a point of the screen.
---@param node integer
---@param x number
---@param y number
---@return number
---@return number
---@return number
---@return number
---@return number
---@return number
function native.camera_ray(node, x, y) end

---The point of the world at a point of the screen and a depth.
---@param node integer
---@param x number
---@param y number
---@param depth number
---@return number
---@return number
---@return number
function native.camera_to_world(node, x, y, depth) end

---The point of the screen and the depth of a point of the world; nil unless it is in front of the camera.
---@param node integer
---@param x number
---@param y number
---@param z number
---@return number?
---@return number?
---@return number?
function native.camera_to_screen(node, x, y, z) end

---Gives a node a light: without a `range` a directional one, and with `outer` a spot. Angles are from its axis.
---@param node integer
---@param red number
---@param green number
---@param blue number
---@param intensity number
---@param shadow_distance number?
---@param range number?
---@param inner number
---@param outer number?
function native.set_light(node, red, green, blue, intensity, shadow_distance, range, inner, outer) end

---Takes a node's light away.
---@param node integer
function native.remove_light(node) end

---Gives a node a billboard of the sprite that the pen holds.
---@param node integer
---@param width number
---@param height number
---@param is_upright boolean
function native.set_billboard(node, width, height, is_upright) end

---Takes a node's billboard away.
---@param node integer
function native.remove_billboard(node) end

return native
