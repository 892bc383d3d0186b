---@meta native.frame
-- Generated from Neap's source; edits here are lost.

---@class native.frame
local native = {}

---Ends the game after this frame. The first status given stands.
---@param status integer
function native.quit(status) end

---Lets the outside world in. Returns whether the focus changed, and whether the player asked to quit.
---@return boolean
---@return boolean
function native.begin() end

---Whether the frame's input has left events to emit.
---@return boolean
function native.has_input_notices() end

---Whether the window has the keyboard, and its size in logical pixels.
---@return boolean
---@return number
---@return number
function native.window() end

---Begins a fixed step.
function native.begin_fixed_step() end

---Ends a fixed step.
function native.end_fixed_step() end

---Mixes the frame's sound, and tidies up.
function native.finish() end

---Forgets the last frame's drawings.
function native.begin_drawing() end

---Starts the watchdog's clock afresh.
function native.beat() end

return native
