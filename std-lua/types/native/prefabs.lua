---@meta native.prefabs
-- Generated from Neap's source; edits here are lost.

---@class native.prefabs
local native = {}

---A TOML file as `{ root, lines }`, where `lines[table][key]` is the line of each value; or nil and what is
---wrong inside it. A file that cannot be read raises.
---@param path string
---@return table?
---@return string?
function native.read(path) end

---The names of the defaults of the component that a script returns, if its text alone tells them.
---@param source string
---@return string[]?
function native.declared_defaults(source) end

return native
