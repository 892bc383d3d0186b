---@meta _
-- What scripts have beyond the LuaJIT that the language server knows.

---An empty table with room for so many list items and other keys.
---@param list_size integer
---@param hash_size integer
---@return table
function table.new(list_size, hash_size) end

---Removes all that is in a table, and keeps its memory.
---@param t table
function table.clear(t) end
