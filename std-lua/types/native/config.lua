---@meta native.config
-- Generated from Neap's source; edits here are lost.

---@class native.config
local native = {}

---The value in `bytes`, or nil and what is wrong in them. `path` is for the message, and `null` stands for nulls.
---@param format string
---@param bytes string
---@param path string?
---@param label string?
---@param null any
---@return any?
---@return string?
function native.decode(format, bytes, path, label, null) end

---The bytes of a value; or nil, the path to what cannot be written, and that thing or words for it.
---@param format string
---@param value any
---@param is_pretty boolean
---@return string?
---@return string?
---@return any?
function native.encode(format, value, is_pretty) end

return native
