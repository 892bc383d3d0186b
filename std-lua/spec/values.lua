-- Showing, copying and comparing values for specs.

local values = {}

local MAX_DEPTH, MAX_ITEMS, MAX_TEXT = 4, 24, 2000

---Whether a value's contents are its meaning. A table that hides its metatable is a handle to something else.
---@param value any
---@return boolean
local function is_data(value)
  if type(value) ~= "table" then return false end
  local metatable = getmetatable(value)
  return metatable == nil or type(metatable) == "table"
end

---A plain table of the fields of an engine object that is only data, such as a table's row. Any other value is itself.
---@param value any
---@return any
local function contents(value)
  local metatable = type(value) == "table" and debug.getmetatable(value)
  local get = metatable and rawget(metatable, "__contents")
  if get then return get(value) end
  return value
end

---The keys of the given tables, each once: numbers in order, then strings in order, then the rest.
---@param ... table
---@return any[]
local function sorted_keys(...)
  local keys, found = {}, {}
  for _, source in ipairs({ ... }) do
    for key in next, source do
      if not found[key] then keys[#keys + 1] = key end
      found[key] = true
    end
  end
  local rank = { number = 1, string = 2 }
  table.sort(keys, function(a, b)
    local rank_a, rank_b = rank[type(a)] or 3, rank[type(b)] or 3
    if rank_a ~= rank_b then return rank_a < rank_b end
    return rank_a < 3 and a < b
  end)
  return keys
end

---@param key any
---@return boolean
local function is_name(key) return type(key) == "string" and key:find("^[%a_][%w_]*$") ~= nil end

---A value as one line of bounded length.
---@param value any
---@param depth? integer
---@return string
function values.show(value, depth)
  value, depth = contents(value), depth or 0
  if type(value) == "string" then
    return (("%q"):format(value:sub(1, MAX_TEXT)):gsub("\\\n", "\\n")) .. (#value > MAX_TEXT and "..." or "")
  elseif type(value) == "number" and tonumber(tostring(value)) ~= value then
    -- Two numbers that differ must not look the same.
    return ("%.17g"):format(value)
  elseif not is_data(value) or rawget(getmetatable(value) or {}, "__tostring") then
    return tostring((select(2, pcall(tostring, value))))
  elseif next(value) == nil then
    return "{}"
  elseif depth == MAX_DEPTH then
    return "{ ... }"
  end

  local items, length = {}, 0
  for index, key in ipairs(sorted_keys(value)) do
    if index > MAX_ITEMS or length > MAX_TEXT then
      items[index] = "..."
      break
    end
    local label = key == index and "" or is_name(key) and key .. " = " or "[" .. values.show(key, MAX_DEPTH) .. "] = "
    items[index] = label .. values.show(rawget(value, key), depth + 1)
    length = length + #items[index]
  end
  return "{ " .. table.concat(items, ", ") .. " }"
end

---@class spec.List: { [integer]: any }
---@field n integer

---@param ... any
---@return spec.List
function values.pack(...) return { n = select("#", ...), ... } end

---@param list spec.List
---@return string
function values.show_list(list)
  local items = {}
  for index = 1, list.n do
    items[index] = values.show(list[index])
  end
  return "(" .. table.concat(items, ", ") .. ")"
end

---A deep copy of plain tables; anything with a metatable is shared.
---@param value any
---@param copies? table<table, table>
---@return any
function values.snapshot(value, copies)
  if type(value) ~= "table" or getmetatable(value) ~= nil then return value end
  copies = copies or {}
  if not copies[value] then
    copies[value] = {}
    for key, item in next, value do
      copies[value][key] = values.snapshot(item, copies)
    end
  end
  return copies[value]
end

---The metatable of `match.*` values, which stand for whatever their `accepts` function accepts.
values.Matcher = { __tostring = function(matcher) return matcher.name end }

---Where two values first differ, by contents, or nil if they do not. Cycles are allowed.
---@param expected any
---@param got any
---@param compared? table<table, table<table, true>>
---@return { path: string, expected: any, got: any }?
function values.difference(expected, got, compared)
  if getmetatable(expected) == values.Matcher and expected.accepts(got, got) then return nil end
  if rawequal(expected, got) then return nil end
  expected, got = contents(expected), contents(got)
  if not is_data(expected) or not is_data(got) or getmetatable(expected) == values.Matcher then
    return expected ~= got and { path = "", expected = expected, got = got } or nil
  end

  compared = compared or {}
  compared[expected] = compared[expected] or {}
  if compared[expected][got] then return nil end
  compared[expected][got] = true
  for _, key in ipairs(sorted_keys(expected, got)) do
    local found = values.difference(rawget(expected, key), rawget(got, key), compared)
    if found then
      found.path = (is_name(key) and "." .. key or "[" .. values.show(key, MAX_DEPTH) .. "]") .. found.path
      return found
    end
  end
  return nil
end

return values
