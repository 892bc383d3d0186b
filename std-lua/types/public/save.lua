---@meta _
-- Generated from Neap's source; edits here are lost.

---Why there is no result: no such save, a file that is not as it was written, one from a newer version of the game,
---or a disk that refused.
---@alias neap.SaveFailure "missing"|"damaged"|"newer"|"disk"

---@class neap.SaveInfo
---@field time integer When it was written, as `os.time` counts.
---@field version integer The game's data version at that time.
---@field recovered boolean Whether the latest save is damaged, and this is the one before it.

---The player's progress, as plain data under a name. A crash or a full disk never costs the last good save.
---@class neap.save
neap.save = {}

---Sets the version of the game's data, which is 1 at first. Call it before any save is read or written.
---@param version neap.Count
---@param migrations table<integer, function>? For each version from 2 up, the `neap.Migration` that makes it.
function neap.save.set_version(version, migrations) end

---Saves a value, and returns true once it is on the disk. Otherwise the old save stays. A function, a table with a
---metatable or a cycle in the value is an error that gives its path.
---@param name string Any that a file can have on every system.
---@param value any Booleans, numbers, strings, and tables of them.
---@return boolean? is_saved
---@return string? message
---@return neap.SaveFailure? cause
function neap.save.write(name, value) end

---The value of a save, brought up to the game's version. If its file is damaged, that of the save before it, with a
---warning in the log.
---@param name string
---@return any value
---@return string? message
---@return neap.SaveFailure? cause
function neap.save.read(name) end

---The facts of the save that `read` would give. No migration runs.
---@param name string
---@return neap.SaveInfo? info
---@return string? message
---@return neap.SaveFailure? cause
function neap.save.info(name) end

---The names of all saves, sorted. Those that are damaged or newer are among them. With none, the list is empty.
---@return string[]? names
---@return string? message
---@return neap.SaveFailure? cause
function neap.save.list() end

---Removes a save for good, with the one before it.
---@param name string
---@return boolean? is_deleted
---@return string? message
---@return neap.SaveFailure? cause
function neap.save.delete(name) end
