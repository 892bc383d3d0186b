local data = require("core.data")
local failure = require("core.failure")
local formats = require("data.formats")
local native = require("native.saves")

---The player's progress, as plain data under a name. A crash or a full disk never costs the last good save.
---@class neap.save
local save = {}

local MAX_VERSION = 1000000

---@type integer, table<integer, neap.Migration>
local current_version, steps = 1, {}

---Why there is no result: no such save, a file that is not as it was written, one from a newer version of the game,
---or a disk that refused.
---@alias neap.SaveFailure "missing"|"damaged"|"newer"|"disk"

---Brings the value of the save `name` up by one version. It changes the value, or returns another.
---@alias neap.Migration fun(value: any, name: string): any

---Sets the version of the game's data, which is 1 at first. Call it before any save is read or written.
---@param version neap.Count
---@param migrations? table<integer, function> For each version from 2 up, the `neap.Migration` that makes it.
function save.set_version(version, migrations)
  migrations = migrations or {}
  if version > MAX_VERSION then
    failure.raise("neap.save.set_version: 'version' must be at most %d, not %s", MAX_VERSION, version)
  end
  local meaning = "migrations[n] makes version n from the one before"
  for number in pairs(migrations) do
    if number < 2 or number > version then
      failure.raise("neap.save.set_version: version %d has no use for migrations[%s]; %s", version, number, meaning)
    end
  end
  for number = 2, version do
    if not migrations[number] then
      failure.raise("neap.save.set_version: migrations[%d] is missing; %s", number, meaning)
    end
  end
  current_version, steps = version, data.copy(migrations)
end

---Saves a value, and returns true once it is on the disk. Otherwise the old save stays. A function, a table with a
---metatable or a cycle in the value is an error that gives its path.
---@param name string Any that a file can have on every system.
---@param value any Booleans, numbers, strings, and tables of them.
---@return boolean? is_saved
---@return string? message
---@return neap.SaveFailure? cause
function save.write(name, value)
  if value == nil then failure.raise("neap.save.write: 'value' is nil; to remove a save, use neap.save.delete") end
  local is_saved, message, cause =
    native.write(name, current_version, formats.encode("neap.save.write", "msgpack", value))
  if is_saved then return true end
  return nil, message, cause --[[@as neap.SaveFailure]]
end

---The value of a save, brought up to the game's version. If its file is damaged, that of the save before it, with a
---warning in the log.
---@param name string
---@return any value
---@return string? message
---@return neap.SaveFailure? cause
function save.read(name)
  local found, message, cause = native.read(name, current_version)
  if not found then
    return nil, message, cause --[[@as neap.SaveFailure]]
  end
  local value = found.value
  for version = found.version + 1, current_version do
    local result = steps[version](value, name)
    if result ~= nil then value = result end
  end
  return value
end

---@class neap.SaveInfo
---@field time integer When it was written, as `os.time` counts.
---@field version integer The game's data version at that time.
---@field recovered boolean Whether the latest save is damaged, and this is the one before it.

---The facts of the save that `read` would give. No migration runs.
---@param name string
---@return neap.SaveInfo? info
---@return string? message
---@return neap.SaveFailure? cause
function save.info(name)
  local found, message, cause = native.read(name, current_version)
  if not found then
    return nil, message, cause --[[@as neap.SaveFailure]]
  end
  found.value = nil
  return found
end

---The names of all saves, sorted. Those that are damaged or newer are among them. With none, the list is empty.
---@return string[]? names
---@return string? message
---@return neap.SaveFailure? cause
function save.list()
  local names, message = native.list()
  if names then return names end
  return nil, message, "disk"
end

---Removes a save for good, with the one before it.
---@param name string
---@return boolean? is_deleted
---@return string? message
---@return neap.SaveFailure? cause
function save.delete(name)
  local is_deleted, message, cause = native.delete(name)
  if is_deleted then return true end
  return nil, message, cause --[[@as neap.SaveFailure]]
end

return save
