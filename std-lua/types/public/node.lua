---@meta _
-- Generated from Neap's source; edits here are lost.

---An unlit picture in the 3D scene that faces the camera. It is centred on its node, and takes the node's `rotation`,
---scale and alpha. Fields that are tables are read as copies: set the whole field to change one.
---@class neap.Billboard: neap.BillboardSpec

---What surrounds the 3D scene. The newest on a visible node is used. Fields that are tables are read as copies: set
---the whole field to change one. A tween can reach into them.
---@class neap.Environment: neap.EnvironmentSpec

---Shines from its node, along the node's -z, while the node is visible.
---@class neap.Light: neap.LightSpec

---The shader that a node is drawn with. The fields of its `uniforms` and `textures` can be read, set and tweened.
---@class neap.Material: neap.MaterialSpec
---@field uniforms any Has a field for each uniform of the shader.
---@field textures any Has a field for each texture of the shader.

---A thing in the scene. One node has one handle, so `==` and use as a table key work.
---@class neap.Node
---@field x number Rightward, in its parent's space.
---@field y number Downward in 2D and upward in 3D, in its parent's space.
---@field z number In 3D: toward the viewer, in its parent's space. For the order of 2D drawing, see `z_index`.
---@field rotation number In radians, about z: clockwise in 2D, and the roll in 3D.
---@field pitch number In 3D: radians about its x. Above 0 it looks up.
---@field yaw number In 3D: radians about its parent's y. Above 0 it looks left.
---@field scale number Sets the scale along all axes, and reads as `scale_x`.
---@field scale_x number A factor along its own x. Below 0 it mirrors.
---@field scale_y number
---@field scale_z number
---@field alpha number From 0 to 1. Multiplies the alpha of all that its subtree draws.
---@field visible boolean False hides the subtree.
---@field active boolean False hides and pauses the subtree.
---@field paused boolean True stops the subtree's updates and timers. It is still drawn.
---@field time_scale neap.TimeScale Multiplies the speed of the subtree's time.
---@field layer neap.Layer? Higher layers are drawn on top. Unless it is set, it is the parent's.
---@field z_index number Orders nodes within a layer. It is added to the parent's.
---@field y_sort boolean True draws the children in order of their y in the world, each with its subtree.
---@field interpolate boolean True draws the node between fixed steps, for what moves in `fixed_update`.
---@field name string? Unique in the game, for `neap.scene.find`.
---@field mount string? Unique among its siblings, for `child`.
---@field parent neap.Node? Nil at the top of the tree. A node that changes parent keeps its own x, y and so on.
---@field scene neap.Node? The nearest scene that holds it, or that it is. Read-only.
---@field alive boolean False once `destroy` has begun. Read-only.
---@field sprite neap.Sprite Like each part: nil if it has none. Set a spec to give it one, or nil to take it away.
---@field animation neap.Animation The frames of a sheet, which play on its sprite.
---@field shape neap.Shape A rectangle, a circle, a line or a polygon that is drawn.
---@field tilemap neap.Tilemap A Tiled map.
---@field model neap.Model A glTF file, a mesh or a shape in 3D.
---@field text neap.Text A text.
---@field particles neap.Particles An emitter.
---@field camera neap.Camera Makes it the centre of the view.
---@field area neap.Area A hit area, which needs no body.
---@field material neap.Material The shader that it is drawn with.
---@field post_effect neap.PostEffect A shader that redraws the view.
---@field body neap.Body Its place in physics.
---@field body3d neap.Body3d Its place in 3D physics.
---@field camera3d neap.Camera3d Shows the 3D scene.
---@field light neap.Light A light in 3D.
---@field environment neap.Environment The ambient light, sky and fog of the 3D scene.
---@field billboard neap.Billboard A picture in 3D that faces the camera.
---@field particles3d neap.Particles3d An emitter in 3D.
local Node = {}

---The descendant at a path of mounts, such as "gun/muzzle"; nil if there is none.
---@param path string
---@return neap.Node
function Node:child(path) end

---A new list of the children, in tree order.
---@return neap.Node[]
function Node:children() end

---Adds a component, runs its `init`, and returns it. On a node that is being destroyed, no hook runs.
---@generic C: neap.ComponentSpec
---@param component C A component type, or a call of one with overrides.
---@param options neap.ComponentOptions?
---@return C # The instance.
function Node:add(component, options) end

---The node's first component of a type, or the one with a mount; nil if there is none.
---@generic C: neap.ComponentType
---@param which C|string A component type, or a mount.
---@return C # The instance.
function Node:get(which) end

---A new list of the node's components, oldest first.
---@return neap.Component[]
function Node:components() end

---Ends one of the node's components, with the reason "removed". Removing it twice is safe.
---@param component neap.Component
function Node:remove(component) end

---Listens to one of the node's own events, until the handle is cancelled or the node is destroyed.
---Inside a manager or a component, prefer `self:on(node, event, callback)`, which ends with it.
---@param event string
---@param callback function
---@return neap.Handle
function Node:on(event, callback) end

---Calls the listeners to one of the node's own events.
---@param event string
---@param ... any
function Node:emit(event, ...) end

---Where the node is in the world.
---@return number x
---@return number y
function Node:world_position() end

---Moves the node to a point of the world.
---@param x number
---@param y number
function Node:set_world_position(x, y) end

---The node's rotation in the world, in radians.
---@return number
function Node:world_rotation() end

---A point in the node's own space, in the world's.
---@param x number
---@param y number
---@return number x
---@return number y
function Node:to_world(x, y) end

---A point in the world's space, in the node's own.
---@param x number
---@param y number
---@return number x
---@return number y
function Node:to_local(x, y) end

---Gives the node another parent, and the pose that leaves it where it is in the world, in 2D or in 3D. Setting `parent`
---keeps its own numbers instead.
---@param parent neap.Node? Nil for the top of the tree.
function Node:reparent(parent) end

---Destroys the node and its subtree. Scopes end, then the `destroyed` hooks run, children first,
---while the nodes can still be read. Calling it twice is safe.
function Node:destroy() end

---Where the node is in the world, in three dimensions.
---@return number x
---@return number y
---@return number z
function Node:world_position3d() end

---Moves the node to a point of the world.
---@param x number
---@param y number
---@param z number
function Node:set_world_position3d(x, y, z) end

---A point in the node's own space, in the world's.
---@param x number
---@param y number
---@param z number
---@return number x
---@return number y
---@return number z
function Node:to_world3d(x, y, z) end

---A point in the world's space, in the node's own.
---@param x number
---@param y number
---@param z number
---@return number x
---@return number y
---@return number z
function Node:to_local3d(x, y, z) end

---The way that the node looks, which is its -z, as a direction of the world with the length 1. A glTF model faces the
---other way, so put one on a child with `yaw = math.pi`.
---@return number x
---@return number y
---@return number z
function Node:forward() end

---The node's x, as a direction of the world with the length 1.
---@return number x
---@return number y
---@return number z
function Node:right() end

---The node's y, as a direction of the world with the length 1.
---@return number x
---@return number y
---@return number z
function Node:up() end

---The node's `yaw`, `pitch` and `rotation`, as a quaternion.
---@return number x
---@return number y
---@return number z
---@return number w
function Node:orientation() end

---How the node is turned in the world, as a quaternion. Scales have no say.
---@return number x
---@return number y
---@return number z
---@return number w
function Node:world_orientation() end

---Sets the node's `yaw`, `pitch` and `rotation` from a quaternion, which need not have the length 1.
---@param x number
---@param y number
---@param z number
---@param w number
function Node:set_orientation(x, y, z, w) end

---Turns the node about an axis through its origin, anticlockwise as seen from the axis's tip.
---@param angle number
---@param x number With `y` and `z`, a direction of the world. `node:turn(0.1, node:right())` lifts its nose.
---@param y number
---@param z number
function Node:turn(angle, x, y, z) end

---Turns the node so that its -z points at a point of the world. If it stands there, nothing changes.
---@param x number
---@param y number
---@param z number
---@param up_x number? With `up_y` and `up_z`, the direction that its y stays nearest to. 0, 1, 0 by default.
---@param up_y number?
---@param up_z number?
function Node:look_at(x, y, z, up_x, up_y, up_z) end

---A shader that redraws the view of the nearest camera at or above its node, or else the whole scene. The node's
---`alpha` is its strength. The fields of its `uniforms` and `textures` can be read, set and tweened.
---@class neap.PostEffect: neap.PostEffectSpec
---@field uniforms any Has a field for each uniform of the shader.
---@field textures any Has a field for each texture of the shader.

---A node's shape. Fields that are tables are read as copies: set the whole field to change one.
---@class neap.Shape: neap.ShapeSpec

---A node's sprite. Fields that are tables are read as copies: set the whole field to change one.
---@class neap.Sprite: neap.SpriteSpec

---A node's text. Fields that are tables are read as copies: set the whole field to change one.
---@class neap.Text: neap.TextSpec
