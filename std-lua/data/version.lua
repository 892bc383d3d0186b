-- One reading of a table's file. The host keeps the values, and each column is fetched when it is first needed.

local native = require("native.table")

---@class TableVersion
---@field count integer Of rows.
---@field names string[]
---@field titles string[] The headers as the file has them.
---@field places table<string, integer> Of each name.
---@field key string?
---@field fallback string? The column of the fallback language.
---@field scalars table<string, any[]> The fetched columns that hold no lists.
---@field package loaded userdata
---@field package lists table<string, { items: any[], ends: integer[] }>
---@field package by_key table<any, integer>?
---@field package indexes table<string, table<any, integer[]>>
local Version = {}
Version.__index = Version

---Stands for nil in an index.
local EMPTY = {}

---@param path string
---@param options table
---@param is_translations boolean
---@return TableVersion? version
---@return string? problems
---@return string[] files Those on which the result depends.
function Version.read(path, options, is_translations)
  local loaded, problems, files = native.read(path, options, is_translations)
  if not loaded then return nil, problems, files end
  local count, names, titles, key, fallback = native.outline(loaded)
  local version = { loaded = loaded, count = count, names = names, titles = titles }
  version.key, version.fallback = names[key], names[fallback]
  version.places, version.scalars, version.lists, version.indexes = {}, {}, {}, {}
  for place, name in ipairs(names) do
    version.places[name] = place
  end
  return setmetatable(version, Version), nil, files
end

---It must not be used afterwards.
function Version:release() native.release(self.loaded) end

---@param name string
---@return any[]? values Of a column that holds no lists.
---@return { items: any[], ends: integer[] }? lists
function Version:column(name)
  if not self.scalars[name] and not self.lists[name] then
    local items, ends = native.column(self.loaded, self.places[name])
    if ends then
      self.lists[name] = { items = items, ends = ends }
    else
      self.scalars[name] = items
    end
  end
  return self.scalars[name], self.lists[name]
end

---A list is a new one each time, as only a plain table suits all of Lua's library, and that cannot be made read-only.
---@param name string
---@param index integer
---@return any
function Version:value(name, index)
  local values, lists = self:column(name)
  if lists then return (table.move(lists.items, (lists.ends[index - 1] or 0) + 1, lists.ends[index], 1, {})) end
  return values and values[index]
end

---A new plain table of a row's values.
---@param index integer
---@return table<string, any>
function Version:values(index)
  local values = {}
  for _, name in ipairs(self.names) do
    values[name] = self:value(name, index)
  end
  return values
end

---Whole numbers and their digits find each other, since a column with no type has strings.
---@generic T
---@param index table<any, T>
---@param value any
---@return T?
local function look_up(index, value)
  local found = index[value]
  if found then return found end
  if type(value) == "number" then return value % 1 == 0 and index[("%.0f"):format(value)] or nil end
  return type(value) == "string" and value:find("^%-?[1-9]%d*$") and index[tonumber(value)] or nil
end

---The index of the row that has this key.
---@param key any
---@return integer?
function Version:find(key)
  local by_key = self.by_key
  if not by_key then
    by_key = require("table.new")(0, self.count)
    for index, value in ipairs(self:column(self.key) or EMPTY) do
      by_key[value] = index
    end
    self.by_key = by_key
  end
  return (look_up(by_key, key))
end

---@param version TableVersion
---@param name string
---@return table<any, integer[]>
local function build_index(version, name)
  local values, lists = version:column(name)
  local items, by_value, last = values or assert(lists).items, {}, 0
  for index = 1, version.count do
    local first = last + 1
    last = lists and lists.ends[index] or index
    for place = first, math.max(first, last) do
      local value = items[place]
      if value == nil or place > last then value = EMPTY end
      local found = by_value[value] or {}
      if found[#found] ~= index then found[#found + 1] = index end
      by_value[value] = found
    end
  end
  return by_value
end

---The indexes of the rows that have this value in a column, or in its list. The caller must not change them.
---@param name string
---@param value any
---@return integer[]
function Version:matches(name, value)
  self.indexes[name] = self.indexes[name] or build_index(self, name)
  return look_up(self.indexes[name], value == nil and EMPTY or value) or EMPTY
end

return Version
