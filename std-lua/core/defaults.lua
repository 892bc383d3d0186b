-- Bringing edited defaults to live instances: to each field that is neither overridden nor changed by play.
--
-- Such a field is one that still equals its old default. One that only happens to equal it is pinned.

local data = require("core.data")

local is_plain = data.is_plain

local defaults = {}

---One edited default. Records are edited field by field, and lists as a whole.
---@class DefaultEdit
---@field key any
---@field path string Such as "stats.hp".
---@field old any
---@field new any
---@field fields? DefaultEdit[]

---Defaults may be cyclic; below this depth they count as unedited.
local MAX_DEPTH = 16

---The instances whose field at a path is their own.
---@type table<string, table<table, true>>
local pinned = {}
local WEAK_KEYS = { __mode = "k" }

local function pin(instance, path)
  if not pinned[path] then pinned[path] = setmetatable({}, WEAK_KEYS) end
  pinned[path][instance] = true
end

local function is_record(value) return is_plain(value) and value[1] == nil end

---@param seen? table<table, table> The pairs that are being compared.
local function is_equal(a, b, seen)
  if rawequal(a, b) then return true end
  if not (is_plain(a) and is_plain(b)) then return type(a) == "number" and type(b) == "number" and a ~= a and b ~= b end
  seen = seen or {}
  if seen[a] == b then return true end
  seen[a] = b
  for key, value in next, a do
    if not is_equal(value, b[key], seen) then return false end
  end
  for key in next, b do
    if a[key] == nil then return false end
  end
  return true
end

defaults.is_record, defaults.is_equal = is_record, is_equal

---Forgets which of an instance's fields are its own, for when its overrides have been edited.
---@param instance table
function defaults.unpin(instance)
  for _, instances in pairs(pinned) do
    instances[instance] = nil
  end
end

---Notes an override, so that it stays one even if it equals the default.
---@param instance table
---@param path string
---@param default any
---@param override any
---@param depth? integer
function defaults.note_override(instance, path, default, override, depth)
  if is_record(default) and is_record(override) and (depth or 0) < MAX_DEPTH then
    for key, value in next, override do
      defaults.note_override(instance, path .. "." .. tostring(key), default[key], value, (depth or 0) + 1)
    end
  elseif override ~= nil and is_equal(default, override) then
    pin(instance, path)
  end
end

---@param old table
---@param new table
---@param prefix? string
---@param depth? integer
---@return DefaultEdit[]
function defaults.compare(old, new, prefix, depth)
  local edits, keys = {}, {}
  for _, side in ipairs({ old, new }) do
    for key in next, side do
      keys[key] = true
    end
  end
  for key in next, (depth or 0) < MAX_DEPTH and keys or {} do
    if not is_equal(old[key], new[key]) then
      local edit = { key = key, path = (prefix or "") .. tostring(key), old = old[key], new = new[key] }
      if is_record(edit.old) and is_record(edit.new) then
        edit.fields = defaults.compare(edit.old, edit.new, edit.path .. ".", (depth or 0) + 1)
      end
      edits[#edits + 1] = edit
    end
  end
  return edits
end

---@param edits DefaultEdit[]
---@param instance table
---@param set fun(object: table, key: any, value: any)
---@param object? table The part of the instance that the edits are about.
function defaults.apply(edits, instance, set, object)
  object = object or instance
  for index = 1, #edits do
    local edit = edits[index]
    local value, pins = rawget(object, edit.key), pinned[edit.path]
    if edit.fields then
      if is_plain(value) then defaults.apply(edit.fields, instance, set, value) end
    elseif is_equal(value, edit.old) then
      if not (pins and pins[instance]) then set(object, edit.key, data.copy(edit.new)) end
    elseif value ~= nil and is_equal(value, edit.new) then
      pin(instance, edit.path)
    end
  end
end

return defaults
