---@meta native.gate
-- Generated from Neap's source; edits here are lost.

---@class native.gate
local native = {}

---The name of the control with this number.
---@param control integer
---@return string
function native.control_name(control) end

---The text that is on offer.
---@return string
function native.text() end

---Makes each frame's events wait for `next_offer`, from now on.
function native.watch() end

---The next offer's kind, from 1 in the order of `Offer`, or 0 for none; its control or finger; and its x and y.
---@return integer
---@return integer
---@return number?
---@return number?
function native.next_offer() end

---Hides what is on offer from the game, or lets the game have it.
---@param is_taken boolean
function native.answer(is_taken) end

---Takes all that is held from the game.
function native.seize() end

---Whether anybody holds a control, taken or not.
---@param control integer
---@return boolean
function native.is_held(control) end

---The length of the action's longest chord that a press of the control completes, or 0. Nil if it is not bound.
---@param action string
---@param control integer
---@return integer?
function native.chord_length(action, control) end

---Where the pointer is, unless it is captured or has not been seen.
---@return number?
---@return number?
function native.pointer() end

return native
