---@meta native.logging
-- Generated from Neap's source; edits here are lost.

---@class native.logging
local native = {}

---Writes to the log's file alone.
---@param level string
---@param message string
function native.record(level, message) end

---Gives the log a file, in place of any other. Returns true, or nil and why it cannot be written.
---@param path string
---@param max_bytes integer
---@param count integer
---@return boolean?
---@return string?
function native.open_file(path, max_bytes, count) end

---Takes the log's file away.
function native.close_file() end

return native
