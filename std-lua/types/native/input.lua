---@meta native.input
-- Generated from Neap's source; edits here are lost.

---@class native.input
local native = {}

---Binds an action to one list of controls (a button), two (an axis) or four (a vector), and gives its number.
---@param action string
---@param groups string[][]
---@return integer?
---@return string?
function native.bind(action, groups) end

---The number of a control or an action, which it keeps for good.
---@param name string
---@return integer?
---@return string?
function native.find(name) end

---Whether it is held.
---@param source integer
---@return boolean
function native.down(source) end

---Whether it has just gone down.
---@param source integer
---@return boolean
function native.pressed(source) end

---Whether it has just come up.
---@param source integer
---@return boolean
function native.released(source) end

---Its value, unless it is a vector.
---@param source integer
---@return number?
function native.axis(source) end

---Whether it is a vector, and its direction.
---@param source integer
---@return boolean
---@return number
---@return number
function native.vector(source) end

---@class neap.input
native.public = {}

---What was typed in this frame, in the player's keyboard layout and with key repeat. Often empty.
---@return string
function native.public.text() end

---Where the pointer is, as x and y in screen space. Over the bars of a letterbox, that is outside the screen.
---@return number
---@return number
function native.public.mouse_position() end

---How many notches the wheel turned, to the right and away from the player: in this frame or, in
---`fixed_update`, since the step before.
---@return number
---@return number
function native.public.wheel() end

return native
