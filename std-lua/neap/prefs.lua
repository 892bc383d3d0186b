local clock = require("core.clock")
local data = require("core.data")
local failure = require("core.failure")
local formats = require("data.formats")
local frame = require("core.frame")
local native = require("native.saves")
local system = require("native.system")

---The player's settings: small values by name, kept as safely as a save.
---@class neap.prefs
local prefs = {}

local MAX_BYTES = 2 ^ 20
---In unscaled seconds. Waiting for the disk in every frame would make a slider stutter.
local PAUSE = 0.5

---@type table<string, any>?
local values
---All of them as MessagePack, if the file does not have that yet.
---@type string?
local unwritten
---When the next write of `unwritten` is due, unless the last one failed.
---@type number?
local due
---When each key was last written at once.
---@type table<string, number>
local written_at = {}
---Why the file could not be read, if it may be good. Writing would then lose all that it has.
---@type string?
local unread

---@return table<string, any>
local function all()
  if values then return values end
  local found, message, cause = native.read(nil, 1)
  if not found and cause ~= "missing" then system.log("warn", message .. "; the game's defaults are used instead") end
  unread = (cause == "newer" or cause == "disk") and message or nil
  values = found and type(found.value) == "table" and found.value or {}
  return values
end

---Writes any change that is still waiting. Gives true once all are on the disk, or nil and why they are not.
---@return boolean? is_saved
---@return string? message
function prefs.flush()
  due = nil
  if not unwritten then return true end
  if unread then return nil, unread end
  local is_saved, message = native.write(nil, 1, unwritten)
  if not is_saved then return nil, message end
  unwritten = nil
  return true
end

---The value of a setting, or `default` if the player has none. A table is a copy.
---@param key string
---@param default? any
---@return any
function prefs.get(key, default)
  local value = all()[key]
  if value == nil then return default end
  return (data.copy(value))
end

---Changes a setting, or removes it with nil, and writes it at once. If the same one changes again within half a
---second, that is written when the time is over or the game ends. After a failure it still holds for this run.
---@param key string
---@param value any Plain data, as in a save.
---@return boolean? is_saved
---@return string? message
function prefs.set(key, value)
  local packed, old = formats.encode("neap.prefs.set", "msgpack", value), all()
  if packed == formats.encode("neap.prefs.set", "msgpack", old[key]) and (due or not unwritten) then return true end
  local new = {}
  for name, kept in pairs(old) do
    new[name] = kept
  end
  new[key] = formats.decode("msgpack", packed, {})
  local whole = formats.encode("neap.prefs.set", "msgpack", new)
  if #whole > MAX_BYTES then
    failure.raise("neap.prefs.set: all prefs together have at most 1 MiB; keep larger data with neap.save")
  end
  values, unwritten = new, whole
  local now = clock.unscaled_now
  if written_at[key] and now < written_at[key] + PAUSE then
    due = due or written_at[key] + PAUSE
    return true
  end
  written_at[key] = now
  local is_saved, message = prefs.flush()
  if is_saved then return true end
  return nil, message
end

---The names of the settings that the player has, sorted.
---@return string[]
function prefs.keys()
  local keys = {}
  for key in pairs(all()) do
    keys[#keys + 1] = type(key) == "string" and key or nil
  end
  table.sort(keys)
  return keys
end

local function flush_or_warn()
  local is_saved, message = prefs.flush()
  if not is_saved then system.log("warn", "the prefs were not saved: " .. message) end
end

frame.add_once("late_update", function()
  if due and clock.unscaled_now >= due then flush_or_warn() end
end)
table.insert(frame.at_shutdown, flush_or_warn)

return prefs
