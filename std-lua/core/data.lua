-- Copying, merging and listing plain tables. Anything with a metatable is shared, never copied.

local failure = require("core.failure")

local data = {}

local MAX_DEPTH = 200

---@param value any
---@return boolean
local function is_plain(value) return type(value) == "table" and getmetatable(value) == nil end
data.is_plain = is_plain

---@param depth integer
local function check_depth(depth)
  if depth > MAX_DEPTH then failure.raise("defaults and overrides nest at most %d tables deep", MAX_DEPTH) end
end

---@param source table
---@param copies table<table, table>? Made once a table turns up inside another.
---@param depth integer
---@return table
local function copy(source, copies, depth)
  check_depth(depth)
  local result = {}
  if copies then copies[source] = result end
  for key, value in next, source do
    if is_plain(value) then
      copies = copies or { [source] = result }
      value = copies[value] or copy(value, copies, depth + 1)
    end
    result[key] = value
  end
  return result
end

---A deep copy, with the same sharing and cycles as the original.
---@generic T
---@param value T
---@return T
function data.copy(value)
  if is_plain(value) then return copy(value, nil, 1) end
  return value
end

---Below this depth each pair of tables is merged once, or tables that share each other would take exponential time.
---Most merges end above it, and so keep no list.
local REMEMBERED_DEPTH = 4
data.REMEMBERED_DEPTH = REMEMBERED_DEPTH

---`base` with `over` laid over it: tables merge key by key, and lists replace. Neither is changed,
---and the result may share parts with both.
---@param base any
---@param over any
---@param depth? integer
---@param merged? table<table, table<table, table>> The results so far, by `over` and `base`.
---@return any
function data.merge(base, over, depth, merged)
  if over == nil then return base end
  if not is_plain(base) or not is_plain(over) or base[1] ~= nil or over[1] ~= nil or base == over then return over end
  depth = depth or 1
  check_depth(depth)
  local known = merged and merged[over] and merged[over][base]
  if known then return known end
  if depth == REMEMBERED_DEPTH then merged = {} end
  local result = {}
  for key, value in next, base do
    result[key] = value
  end
  for key, value in next, over do
    result[key] = data.merge(base[key], value, depth + 1, merged)
  end
  if merged then
    merged[over] = merged[over] or {}
    merged[over][base] = result
  end
  return result
end

---The keys of a table, in order. They are all strings, or all numbers.
---@param map table
---@return any[]
function data.sorted_keys(map)
  local keys = {}
  for key in next, map do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

return data
