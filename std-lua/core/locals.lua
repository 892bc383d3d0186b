-- The locals of a failing frame, as text. Nothing here runs a game's code, not even `__tostring`.

local strict = require("core.strict")

local locals = {}

local MOST_LOCALS, MOST_FIELDS = 24, 8

---@param value any
---@return string
local function preview(value)
  local shown = strict.show(value)
  local class = debug.getmetatable(value)
  if type(value) ~= "table" or class and rawget(class, "__show") and not rawget(class, "__is_public_scope") then
    return shown
  end
  local fields, count = {}, 0
  for key, item in next, value do
    if key ~= "__neap" and type(item) ~= "function" then
      count = count + 1
      if count > MOST_FIELDS then break end
      local is_name = type(key) == "string" and #key <= 40 and key:find("^[%a_][%w_]*$")
      fields[count] = ("%s = %s"):format(is_name and key or "[" .. strict.show(key) .. "]", strict.show(item))
    end
  end
  table.sort(fields)
  if count > MOST_FIELDS then fields[#fields + 1] = "..." end
  local body = count == 0 and "{}" or ("{ %s }"):format(table.concat(fields, ", "))
  return shown == "a table" and body or shown .. " " .. body
end
locals.preview = preview

---One line for each named local of a frame.
---@param thread thread
---@param level integer
---@return string
function locals.describe(thread, level)
  local lines = {}
  for index = 1, 255 do
    local name, value = debug.getlocal(thread, level, index)
    if not name or #lines == MOST_LOCALS then break end
    if name:sub(1, 1) ~= "(" then lines[#lines + 1] = ("%s = %s"):format(name, preview(value)) end
  end
  return table.concat(lines, "\n")
end

return locals
