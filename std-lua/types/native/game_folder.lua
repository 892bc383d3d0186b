---@meta native.game_folder
-- Generated from Neap's source; edits here are lost.

---@class native.game_folder
local native = {}

---Whether the game is played from a folder. Reading and writing raise if it is not.
---@return boolean
function native.exists() end

---Whether there is such a folder, and a file at `path` in it.
---@param path string
---@return boolean
function native.has(path) end

---The bytes of a file, or nil if it is not there.
---@param path string
---@return string?
function native.read(path) end

---The plainest spelling of a path. Raises unless a file could be written there.
---@param path string
---@return string
function native.check(path) end

---Creates or replaces a file in one step or, without `contents`, removes it.
---@param path string
---@param contents string?
function native.write(path, contents) end

---The paths of the files at any depth in the folder `path` whose names end in `suffix`, sorted.
---@param path string
---@param suffix string
---@return string[]
function native.find(path, suffix) end

---A short text that differs for different bytes. Another build of the engine may give another.
---@param bytes string
---@return string
function native.digest(bytes) end

return native
