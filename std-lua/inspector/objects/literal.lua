-- Plain data as Lua source, on one line.

local literal = {}

local MOST_ITEMS, LONGEST_TEXT = 64, 10000

---Whether `key` can follow a dot.
---@param key any
---@return boolean
function literal.is_name(key)
  return type(key) == "string" and key:find("^[%a_][%w_]*$") ~= nil and load("return x." .. key) ~= nil
end

---@param value any
---@param budget { items: integer }
---@return string?
local function write(value, budget)
  if type(value) == "string" then
    if #value > LONGEST_TEXT then return nil end
    local text = ("%q"):format(value):gsub("\\\n", "\\n")
    -- A command is text, and a game's string need not be.
    if require("lib.utf8").len(text) then return text end
    return (text:gsub("[\128-\255]", function(byte) return "\\" .. byte:byte() end))
  elseif type(value) == "number" then
    if value - value ~= 0 then return value ~= value and "0 / 0" or value > 0 and "math.huge" or "-math.huge" end
    return tonumber(tostring(value)) == value and tostring(value) or ("%.17g"):format(value)
  elseif type(value) == "boolean" or value == nil then
    return tostring(value)
  elseif type(value) ~= "table" or debug.getmetatable(value) then
    return nil
  end
  local items, named = {}, {}
  for key, item in next, value do
    budget.items = budget.items - 1
    local key_text = budget.items >= 0 and write(key, budget)
    local text = key_text and write(item, budget)
    if not text then return nil end
    if key == #items + 1 then
      items[key] = text
    else
      named[#named + 1] = ("%s = %s"):format(literal.is_name(key) and key or "[" .. key_text .. "]", text)
    end
  end
  table.sort(named)
  table.move(named, 1, #named, #items + 1, items)
  return items[1] and ("{ %s }"):format(table.concat(items, ", ")) or "{}"
end

---Nil for what is not plain, or is too large to edit on a line.
---@param value any
---@return string?
function literal.of(value) return (write(value, { items = MOST_ITEMS })) end

return literal
