---@meta native.json
-- Generated from Neap's source; edits here are lost.

---@class native.json
local native = {}

---The value in a JSON file of at most `max_bytes`, which may not have `null`.
---@param path string
---@param max_bytes integer
---@return any
function native.read(path, max_bytes) end

---The same for the bytes of such a file.
---@param bytes string
---@param path string
---@param max_bytes integer
---@return any
function native.parse(bytes, path, max_bytes) end

return native
