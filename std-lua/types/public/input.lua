---@meta _
-- Generated from Neap's source; edits here are lost.

---A list of controls for a button; `negative` and `positive` for an axis; or the four directions for a vector.
---@class neap.Controls
---@field [integer] string
---@field negative string[]? Towards -1.
---@field positive string[]? Towards 1.
---@field left string[]? Towards x = -1.
---@field right string[]? Towards x = 1.
---@field up string[]? Towards y = -1.
---@field down string[]? Towards y = 1.

---The keyboard and the mouse. A name is a control, such as "key:space" or "mouse:left", or an action
---that `bind` has made. Keys are named by their place on a US keyboard.
---@class neap.input
neap.input = {}

---Gives an action its controls, in place of any that it had.
---@param action string Any name without a colon.
---@param controls neap.Controls
function neap.input.bind(action, controls) end

---Whether a control is held. An action is held while any of its controls is.
---@param name string
---@return boolean
function neap.input.down(name) end

---Whether a control or action went down in this frame or, in `fixed_update`, since the step before.
---@param name string
---@return boolean
function neap.input.pressed(name) end

---Whether a control or action came up in this frame or, in `fixed_update`, since the step before.
---@param name string
---@return boolean
function neap.input.released(name) end

---From -1 to 1 for an axis, and 0 or 1 for a button or a control.
---@param name string
---@return number
function neap.input.axis(name) end

---The direction of an action that is bound as a vector. It is never longer than 1, and y grows downward.
---@param name string
---@return number x
---@return number y
function neap.input.vector(name) end

---What was typed in this frame, in the player's keyboard layout and with key repeat. Often empty.
---@return string
function neap.input.text() end

---Where the pointer is, as x and y in screen space. Over the bars of a letterbox, that is outside the screen.
---@return number
---@return number
function neap.input.mouse_position() end

---How many notches the wheel turned, to the right and away from the player: in this frame or, in
---`fixed_update`, since the step before.
---@return number
---@return number
function neap.input.wheel() end
