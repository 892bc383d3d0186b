---@meta native.test
-- Generated from Neap's source; edits here are lost.

---@class native.test
local native = {}

---Sets the length of the next frame, in seconds.
---@param seconds number
function native.set_frame_length(seconds) end

---Lets what has become of HTTP requests and patch jobs into the next frame.
function native.gather_transfers() end

---Presses or releases a control in the next frame.
---@param control string
---@param is_down boolean
function native.set_control(control, is_down) end

---Moves the pointer to a point of the screen in the next frame.
---@param x number
---@param y number
function native.move_mouse(x, y) end

---Turns the wheel in the next frame.
---@param x number
---@param y number
function native.turn_wheel(x, y) end

---Types text in the next frame.
---@param text string
function native.type_text(text) end

---Red, green, blue and alpha at a point of the screen, from 0 to 1.
---@param x number
---@param y number
---@return number
---@return number
---@return number
---@return number
function native.pixel(x, y) end

---The levels and the messages of what has been logged.
---@return string[]
---@return string[]
function native.log() end

---The status that the game has asked to end with.
---@return integer?
function native.exit_status() end

return native
