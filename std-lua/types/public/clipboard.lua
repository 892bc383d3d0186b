---@meta _
-- Generated from Neap's source; edits here are lost.

---The system's clipboard. A run with no window has one of its own, which starts empty.
---@class neap.clipboard
neap.clipboard = {}

---The text that was last copied; empty if there is none.
---@return string
function neap.clipboard.get() end

---Copies text.
---@param text string
function neap.clipboard.set(text) end
