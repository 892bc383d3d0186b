---@meta native.system
-- Generated from Neap's source; edits here are lost.

---@class native.system
local native = {}

---Writes to the game's output.
---@param line string
function native.write(line) end

---Writes to the engine's log, at the level "debug", "info", "warn", "error" or "fatal".
---@param level string
---@param message string
function native.log(level, message) end

---The end of a message about an unknown name: the nearest choice, or the list of them.
---@param name string
---@param choices string[]
---@return string
function native.hint(name, choices) end

---The text of a script, or nil and why there is none.
---@param path string
---@return string?
---@return string?
function native.read_script(path) end

return native
