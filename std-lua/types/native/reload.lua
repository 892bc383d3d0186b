---@meta native.reload
-- Generated from Neap's source; edits here are lost.

---@class native.reload
local native = {}

---The statements, top-level locals and functions of a script that LuaJIT has accepted, and its code as
---one function per statement. Or nil, and the line that could not be read.
---@param source string
---@return table?
---@return string?
function native.split(source) end

---Which statements, locals and functions of a script live on in its edited text.
---@param old string
---@param new string
---@return table
function native.compare(old, new) end

---The functions that reach inside LuaJIT.
---@return table
function native.internals() end

return native
