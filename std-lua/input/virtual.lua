-- Devices that a script plays. Their events enter the next frame just as a real device's do.

local answer = require("input.answers")
local check = require("core.check")
local failure = require("core.failure")
local native = require("native.devices")
local scope = require("core.scope")

local virtual = {}

local MAX_VIRTUAL = 32
-- FINGERS and SENSORS are the sets of those that it must take with it when it is unplugged.
local STATE, ID, KIND, NAME, FINGERS, SENSORS = scope.STATE, 5, 6, 7, 8, 9

local next_id, count = native.first_virtual_id(), 0

---A device that a script plays. What it is told to do is seen in the next frame. `pause` unplugs it, `resume` plugs
---it back in, and `cancel` removes it for good. While it is unplugged it does nothing.
---@class neap.VirtualDevice: neap.Handle
---@field id integer As in `neap.input.devices`. Read-only.
---@field package [integer] any
local VirtualDevice = {}

---Holds a control down.
---@param control string
function VirtualDevice:press(control) answer("VirtualDevice:press", native.set(self[ID], control, 1, 0)) end

---Lets go of a control, or centres a stick.
---@param control string
function VirtualDevice:release(control) answer("VirtualDevice:release", native.set(self[ID], control, 0, 0)) end

---Moves a trigger, an axis or a stick to where it then stays; or the wheel or "mouse:motion" by an amount.
---@param control string Such as "pad:left_stick" or "joystick:axis_3".
---@param x number
---@param y? number Only for a vector.
function VirtualDevice:set(control, x, y) answer("VirtualDevice:set", native.set(self[ID], control, x, y or 0)) end

---Moves the pointer to a point of screen space.
---@param x number
---@param y number
function VirtualDevice:move_mouse(x, y)
  if self[STATE] == "running" then native.move_mouse(x, y) end
end

---Types text. No key is pressed.
---@param text string
function VirtualDevice:type_text(text)
  if self[STATE] == "running" then native.type_text(text) end
end

---Puts a finger on a point of screen space, or moves it there.
---@param finger neap.Finger
---@param x number
---@param y number
function VirtualDevice:touch(finger, x, y)
  if self[STATE] ~= "running" then return end
  self[FINGERS][finger] = true
  native.touch(self[ID], finger, x, y, false)
end

---Lifts a finger.
---@param finger neap.Finger
function VirtualDevice:lift(finger)
  self[FINGERS][finger] = nil
  native.touch(self[ID], finger, nil, nil, false)
end

---Gives a motion sensor a reading, which stays until the next.
---@param sensor "accelerometer"|"gyroscope"
---@param x number
---@param y number
---@param z number
function VirtualDevice:sense(sensor, x, y, z)
  if self[STATE] ~= "running" then return end
  self[SENSORS][sensor] = true
  native.sense(sensor == "gyroscope", { x, y, z })
end

---How fast the game wants its motors to turn, from 0 to 1.
---@return number strong
---@return number weak
function VirtualDevice:motors()
  local strong, weak = native.rumble(self[ID])
  return strong, weak
end

---Tells a virtual device's fingers apart: from 1 to 16.
---@alias neap.Finger integer
local MAX_FINGERS = 16
check.define(
  "neap.Finger",
  "a whole number from 1 to 16",
  function(value) return type(value) == "number" and value % 1 == 0 and value >= 1 and value <= MAX_FINGERS end
)

---@param device table
---@param is_for_good boolean
local function unplug(device, is_for_good)
  for finger = 1, MAX_FINGERS do
    if device[FINGERS][finger] then native.touch(device[ID], finger, nil, nil, true) end
  end
  for sensor in pairs(device[SENSORS]) do
    native.sense(sensor == "gyroscope", {})
  end
  device[FINGERS], device[SENSORS] = {}, {}
  native.disconnect(device[ID], is_for_good)
end

local class = scope.handle_class("a virtual device", {
  retime = function(device)
    if device[STATE] == "paused" then return unplug(device, false) end
    native.connect(device[ID], device[KIND], device[NAME])
  end,
  stop = function(device, first)
    count = count - 1
    return failure.attempt(first, nil, unplug, device, true)
  end,
}, VirtualDevice, { id = function(device) return device[ID] end })
check.define("neap.VirtualDevice", "a virtual device", function(value) return debug.getmetatable(value) == class end)

---@param options neap.VirtualDeviceOptions
---@return neap.VirtualDevice
function virtual.new(options)
  if count >= MAX_VIRTUAL then
    failure.raise("neap.input.virtual_device: there can be at most %d at once; cancel those that are done", MAX_VIRTUAL)
  end
  local id, kind = next_id, options.kind or "pad"
  local name = options.name or ("Virtual " .. kind)
  native.connect(id, kind, name)
  next_id, count = id + 1, count + 1
  if options.player then native.assign(id, options.player) end
  return (scope.adopt(scope.ambient, setmetatable({ "running", false, false, false, id, kind, name, {}, {} }, class)))
end

return virtual
