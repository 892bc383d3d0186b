---@meta native.window
-- Generated from Neap's source; edits here are lost.

---@class native.window
local native = {}

---The title that the game wants.
---@return string
function native.title() end

---The shape that the game wants the cursor to have.
---@return string
function native.cursor() end

---Asks for another shape.
---@param wanted string
function native.set_cursor(wanted) end

---Asks for another title. Gives what is wrong with it, if anything.
---@param wanted string
---@return string?
function native.set_title(wanted) end

---Whether the game wants to fill the display.
---@return boolean
function native.fullscreen() end

---Asks to fill the display, or not to.
---@param wanted boolean
function native.set_fullscreen(wanted) end

---Whether the game wants to hold the mouse.
---@return boolean
function native.mouse_captured() end

---Asks to hold the mouse, or to let it go.
---@param wanted boolean
function native.set_mouse_captured(wanted) end

---Whether the game or a text field wants the system's input method.
---@return boolean
function native.ime() end

---Turns the input method on or off.
---@param wanted boolean
function native.set_ime(wanted) end

---Physical pixels per logical pixel.
---@return number
function native.dpi_scale() end

return native
