---@meta _
-- Generated from Neap's source; edits here are lost.

---Shows the 3D scene from its node, along the node's -z. The 2D scene and the UI are drawn on top. Fields that are
---tables are read as copies: set the whole field to change one.
---@class neap.Camera3d: neap.Camera3dSpec
local Camera3d = {}

---Shakes the picture, and dies down. The node does not move.
---@param strength neap.NonNegative How far at most, in screen units.
---@param seconds neap.NonNegative
---@param options neap.AfterOptions?
---@return neap.Handle
function Camera3d:shake(strength, seconds, options) end

---The ray through a point of the screen: where it starts, and its direction with the length 1.
---@param x number
---@param y number
---@return number x
---@return number y
---@return number z
---@return number direction_x
---@return number direction_y
---@return number direction_z
function Camera3d:ray(x, y) end

---The point of the world that this camera draws at a point of the screen.
---@param x number
---@param y number
---@param depth number Metres in front of the camera, along the way that it looks.
---@return number x
---@return number y
---@return number z
function Camera3d:to_world(x, y, depth) end

---Where on the screen this camera draws a point of the world, and its depth; nil unless it is in front of the camera.
---@param x number
---@param y number
---@param z number
---@return number? x
---@return number? y
---@return number? depth
function Camera3d:to_screen(x, y, z) end
