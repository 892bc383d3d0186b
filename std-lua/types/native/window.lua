---@meta native.window
-- Generated from Neap's source; edits here are lost.

---@class native.window
local native = {}

---The title that the game wants.
---@return string
function native.title() end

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

---Physical pixels per logical pixel.
---@return number
function native.dpi_scale() end

return native
