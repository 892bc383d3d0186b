---@meta native.devices
-- Generated from Neap's source; edits here are lost.

---@class native.devices
local native = {}

---The id, kind, name and player of the device at an index from 1, and whether it is connected; or nothing.
---@param index integer
---@return integer?
---@return string
---@return string
---@return integer
---@return boolean
function native.describe(index) end

---Hands a device to a player.
---@param device integer
---@param player integer
---@return boolean?
---@return string?
function native.assign(device, player) end

---Plugs a virtual device in.
---@param device integer
---@param kind string
---@param name string
function native.connect(device, kind, name) end

---Unplugs it, for now or for good.
---@param device integer
---@param is_for_good boolean
function native.disconnect(device, is_for_good) end

---Gives its control or composite a value.
---@param device integer
---@param control string
---@param x number
---@param y number
---@return boolean?
---@return string?
function native.set(device, control, x, y) end

---Puts its finger on a point of screen space. With no point, lifts or cancels it.
---@param device integer
---@param finger integer
---@param x number?
---@param y number?
---@param is_cancelled boolean
function native.touch(device, finger, x, y, is_cancelled) end

---Gives a sensor a reading of three numbers or, with none, takes it away.
---@param is_gyroscope boolean
---@param reading number[]
function native.sense(is_gyroscope, reading) end

---Moves the pointer to a point of screen space.
---@param x number
---@param y number
function native.move_mouse(x, y) end

---Types text.
---@param text string
function native.type_text(text) end

---The lowest id that a virtual device may have.
---@return integer
function native.first_virtual_id() end

---Sets the speeds of the motors of a player's pads; as player 0, of all.
---@param player integer
---@param strong number
---@param weak number
function native.set_rumble(player, strong, weak) end

---The speeds of a device's strong and weak motor.
---@param device integer
---@return number
---@return number
function native.rumble(device) end

return native
