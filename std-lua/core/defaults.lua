-- Bringing edited defaults to live instances: to each field that is neither overridden nor changed by play.
--
-- Such a field is one that still equals its old default. One that only happens to equal it is pinned.

local data = require("core.data")

local is_plain = data.is_plain

local defaults = {}

---One edited default. Records are edited field by field, and lists as a whole.
---@class DefaultEdit
---@field key any
---@field old any
---@field new any
---@field fields? DefaultEdit[] Shared, and cyclic, where the defaults are.

---The pairs of tables that a walk has met. Defaults may share tables and be cyclic, so a walk takes each pair once.
---@alias MetPairs table<table, table<table, any>>

---The instances whose field at a path, such as "stats.hp", is their own.
---@type table<string, table<table, true>>
local pinned = {}
local WEAK_KEYS = { __mode = "k" }

local function pin(instance, path)
  if not pinned[path] then pinned[path] = setmetatable({}, WEAK_KEYS) end
  pinned[path][instance] = true
end

local function is_record(value) return is_plain(value) and value[1] == nil end

---Notes a pair, and tells whether it is new.
---@param met MetPairs
---@param a table
---@param b table
---@return boolean
local function meet(met, a, b)
  if not met[a] then met[a] = {} end
  if met[a][b] then return false end
  met[a][b] = true
  return true
end

---@param met? MetPairs
local function is_equal(a, b, met)
  if rawequal(a, b) then return true end
  if not (is_plain(a) and is_plain(b)) then return type(a) == "number" and type(b) == "number" and a ~= a and b ~= b end
  met = met or {}
  if not meet(met, a, b) then return true end
  for key, value in next, a do
    if not is_equal(value, b[key], met) then return false end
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
---@param met? MetPairs
function defaults.note_override(instance, path, default, override, depth, met)
  if is_record(default) and is_record(override) then
    depth = depth or 1
    if met and not meet(met, default, override) then return end
    -- Down to here a merge gives each use of a table its own result, so each has its own pins.
    if depth == data.REMEMBERED_DEPTH then met = {} end
    for key, value in next, override do
      defaults.note_override(instance, path .. "." .. tostring(key), default[key], value, depth + 1, met)
    end
  elseif override ~= nil and is_equal(default, override) then
    pin(instance, path)
  end
end

---@param old table
---@param new table
---@param compared? MetPairs With the edits of each pair.
---@return DefaultEdit[]
function defaults.compare(old, new, compared)
  compared = compared or {}
  if not meet(compared, old, new) then return compared[old][new] end
  local edits, keys = {}, {}
  compared[old][new] = edits
  for _, side in ipairs({ old, new }) do
    for key in next, side do
      keys[key] = true
    end
  end
  for key in next, keys do
    if not is_equal(old[key], new[key]) then
      local edit = { key = key, old = old[key], new = new[key] }
      if is_record(edit.old) and is_record(edit.new) then
        edit.fields = defaults.compare(edit.old, edit.new, compared)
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
---@param prefix? string The path of `object`, with a dot.
---@param met? MetPairs
function defaults.apply(edits, instance, set, object, prefix, met)
  object = object or instance
  for index = 1, #edits do
    local edit = edits[index]
    local value, path = rawget(object, edit.key), prefix and prefix .. tostring(edit.key) or tostring(edit.key)
    if edit.fields then
      met = met or {}
      if is_plain(value) and meet(met, edit.fields, value) then
        defaults.apply(edit.fields, instance, set, value, path .. ".", met)
      end
    elseif is_equal(value, edit.old) then
      if not (pinned[path] and pinned[path][instance]) then set(object, edit.key, data.copy(edit.new)) end
    elseif value ~= nil and is_equal(value, edit.new) then
      pin(instance, path)
    end
  end
end

return defaults
