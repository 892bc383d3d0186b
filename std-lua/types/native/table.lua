---@meta native.table
-- Generated from Neap's source; edits here are lost.

---@class native.table
local native = {}

---Gives a table, or nil and all that is wrong with it, and then the files on which that depends.
---@param path string
---@param options table
---@param is_translations boolean
---@return userdata?
---@return string?
---@return string[]
function native.read(path, options, is_translations) end

---The count of rows, the columns' names and headers, and the places of the key and of the fallback language.
---@param loaded userdata
---@return integer
---@return string[]
---@return string[]
---@return integer?
---@return integer?
function native.outline(loaded) end

---The items of a column. If it holds lists, also how many items there are up to the end of each row.
---@param loaded userdata
---@param place integer
---@return any[]
---@return integer[]?
function native.column(loaded, place) end

---Frees a table now, as the collector does not know how large it is.
---@param loaded userdata
function native.release(loaded) end

---The files of tables that a new mount has covered since this was last asked.
---@return string[]
function native.covered_files() end

---Whether `covered_files` may give any.
---@return boolean
function native.has_new_mounts() end

return native
