local native = require("native.text")

---The system's clipboard. A run with no window has one of its own, which starts empty.
---@class neap.clipboard
local clipboard = {}

---The text that was last copied; empty if there is none.
---@return string
function clipboard.get() return (native.clipboard()) end

---Copies text.
---@param text string
function clipboard.set(text) native.set_clipboard(text) end

return clipboard
