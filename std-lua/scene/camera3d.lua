-- A node's camera in 3D.

local cameras = require("scene.cameras")
local check = require("core.check")
local failure = require("core.failure")
local flat = require("native.scene")
local native = require("native.space")
local parts = require("scene.parts")

---Shows the 3D scene from its node, along the node's -z. The 2D scene and the UI are drawn on top. Fields that are
---tables are read as copies: set the whole field to change one.
---@class neap.Camera3d: neap.Camera3dSpec
---@field package [integer] any
local Camera3d = {}

---Shakes the picture, and dies down. The node does not move.
---@param strength neap.NonNegative How far at most, in screen units.
---@param seconds neap.NonNegative
---@param options? neap.AfterOptions
---@return neap.Handle
function Camera3d:shake(strength, seconds, options)
  local shake = cameras.shake(self, "camera3d", strength, seconds, options)
  return shake
end

---The ray through a point of the screen: where it starts, and its direction with the length 1.
---@param x number
---@param y number
---@return number x
---@return number y
---@return number z
---@return number direction_x
---@return number direction_y
---@return number direction_z
function Camera3d:ray(x, y) return native.camera_ray(parts.slot_of(self, "camera3d"), x, y) end

---The point of the world that this camera draws at a point of the screen.
---@param x number
---@param y number
---@param depth number Metres in front of the camera, along the way that it looks.
---@return number x
---@return number y
---@return number z
function Camera3d:to_world(x, y, depth) return native.camera_to_world(parts.slot_of(self, "camera3d"), x, y, depth) end

---Where on the screen this camera draws a point of the world, and its depth; nil unless it is in front of the camera.
---@param x number
---@param y number
---@param z number
---@return number? x
---@return number? y
---@return number? depth
function Camera3d:to_screen(x, y, z) return native.camera_to_screen(parts.slot_of(self, "camera3d"), x, y, z) end

---@param node neap.Node
---@param values table
---@param left number
local function track(node, values, left)
  if values.follow then
    local offset, x, y, z = values.offset, native.drawn_position(values.follow[0])
    x, y, z = native.to_local(flat.parent(node[0]), x + offset[1], y + offset[2], z + offset[3])
    x, y, z = x + (node.x - x) * left, y + (node.y - y) * left, z + (node.z - z) * left
    if check.is_finite(x + y + z) then
      node.x, node.y, node.z = x, y, z
    end
  end
  if values.look_at and not values.look_at.alive then values.look_at = nil end
  if values.look_at then
    local x, y, z = native.drawn_position(values.look_at[0])
    native.look_at(node[0], x, y, z, 0, 1, 0)
  end
end

-- stylua: ignore
local DEFAULTS = {
  enabled = true, fov = math.pi / 3, near = 0.1, far = 1000, viewport = { 0, 0, 1, 1 }, antialias = true,
  offset = { 0, 0, 0 }, smoothing = 0,
}

return cameras.define({
  key = "camera3d",
  name = "neap.Camera3d",
  methods = Camera3d,
  defaults = DEFAULTS,
  check = function(values)
    if values.near >= values.far then
      failure.raise("a camera's 'near' must be below its 'far', but they are %s and %s", values.near, values.far)
    end
  end,
  push = function(slot, values, shake_x, shake_y)
    local view, target, r, g, b, a = values.viewport, cameras.canvas(values)
    -- stylua: ignore
    native.set_camera(
      slot, values.enabled, values.antialias, values.fov, values.height or nil, values.near, values.far,
      shake_x, shake_y, target, r, g, b, a, view[1], view[2], view[3], view[4]
    )
  end,
  remove = native.remove_camera,
  track = track,
})
