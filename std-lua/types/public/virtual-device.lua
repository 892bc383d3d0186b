---@meta _
-- Generated from Neap's source; edits here are lost.

---Tells a virtual device's fingers apart: from 1 to 16.
---@alias neap.Finger integer

---A device that a script plays. What it is told to do is seen in the next frame. `pause` unplugs it, `resume` plugs
---it back in, and `cancel` removes it for good. While it is unplugged it does nothing.
---@class neap.VirtualDevice: neap.Handle
---@field id integer As in `neap.input.devices`. Read-only.
local VirtualDevice = {}

---Holds a control down.
---@param control string
function VirtualDevice:press(control) end

---Lets go of a control, or centres a stick.
---@param control string
function VirtualDevice:release(control) end

---Moves a trigger, an axis or a stick to where it then stays; or the wheel or "mouse:motion" by an amount.
---@param control string Such as "pad:left_stick" or "joystick:axis_3".
---@param x number
---@param y number? Only for a vector.
function VirtualDevice:set(control, x, y) end

---Moves the pointer to a point of screen space.
---@param x number
---@param y number
function VirtualDevice:move_mouse(x, y) end

---Types text. No key is pressed.
---@param text string
function VirtualDevice:type_text(text) end

---Puts a finger on a point of screen space, or moves it there.
---@param finger neap.Finger
---@param x number
---@param y number
function VirtualDevice:touch(finger, x, y) end

---Lifts a finger.
---@param finger neap.Finger
function VirtualDevice:lift(finger) end

---Gives a motion sensor a reading, which stays until the next.
---@param sensor "accelerometer"|"gyroscope"
---@param x number
---@param y number
---@param z number
function VirtualDevice:sense(sensor, x, y, z) end

---How fast the game wants its motors to turn, from 0 to 1.
---@return number strong
---@return number weak
function VirtualDevice:motors() end
