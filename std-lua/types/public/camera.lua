---@meta _
-- Generated from Neap's source; edits here are lost.

---Makes its node the centre of the view, which turns with the node. Fields that are tables are read
---as copies: set the whole field to change one.
---@class neap.Camera: neap.CameraSpec
local Camera = {}

---Shakes the picture, and dies down. The node does not move.
---@param strength neap.NonNegative How far at most, in screen units.
---@param seconds neap.NonNegative
---@param options neap.AfterOptions?
---@return neap.Handle
function Camera:shake(strength, seconds, options) end

---The point of the world that this camera draws at a point of the screen.
---@param x number
---@param y number
---@return number x
---@return number y
function Camera:to_world(x, y) end

---Where on the screen this camera draws a point of the world.
---@param x number
---@param y number
---@return number x
---@return number y
function Camera:to_screen(x, y) end
