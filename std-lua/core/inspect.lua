-- Values as text for people to read.

local MAX_DEPTH, LINE_WIDTH = 100, 80

local RANKS = { number = 1, string = 2, boolean = 3 }

---@param a any
---@param b any
---@return boolean
local function goes_before(a, b)
  local rank_a, rank_b = RANKS[type(a)] or 4, RANKS[type(b)] or 4
  if rank_a ~= rank_b or rank_a == 4 then return rank_a < rank_b end
  if rank_a == 3 then return b and not a end
  return a < b
end

---@param text string
---@return string
local function quoted(text)
  return (
    ("%q")
      :format(text)
      :gsub("\\\n", "\\n")
      :gsub("\194([\128-\159])", function(byte) return "\\194\\" .. byte:byte() end)
  )
end

---@param value table
---@return any[] keys Those of its list first, in order.
---@return table items
---@return integer length Of its list.
local function entries(value)
  local items, keys, rest, length = {}, {}, {}, 0
  for key, item in pairs(value) do
    items[key] = item
  end
  while items[length + 1] ~= nil do
    length = length + 1
    keys[length] = length
  end
  for key in pairs(items) do
    if type(key) ~= "number" or keys[key] == nil then rest[#rest + 1] = key end
  end
  table.sort(rest, goes_before)
  return table.move(rest, 1, #rest, length + 1, keys), items, length
end

---@param root any
---@param options neap.InspectOptions
---@return string
return function(root, options)
  local max_depth, items_left, is_open = math.min(options.depth or 8, MAX_DEPTH), options.items or 1000, {}

  ---@param value any
  ---@param depth integer
  ---@return string
  local function show(value, depth)
    if type(value) == "string" then return quoted(value) end
    if type(value) ~= "table" then return tostring(value) end
    if is_open[value] then return "<cycle>" end
    local class = debug.getmetatable(value)
    local title = class and rawget(class, "__tostring") and ("<%s>"):format(tostring(value))
    -- An object's fields are shown only if it was asked for itself, since objects lead to each other.
    if title and depth > 0 then return title end
    if depth >= max_depth or items_left == 0 then
      local step, state = pairs(value)
      return step(state) == nil and "{}" or "{...}"
    end

    local keys, items, length = entries(value)
    local parts = {}
    is_open[value] = true
    for position, key in ipairs(keys) do
      if items_left == 0 then
        parts[position] = ("... %d more"):format(#keys - position + 1)
        break
      end
      items_left = items_left - 1
      local is_name = type(key) == "string" and key:find("^[%a_][%w_]*$")
      local head = position <= length and "" or is_name and key .. " = " or ("[%s] = "):format(show(key, depth + 1))
      parts[position] = head .. show(items[key], depth + 1)
    end
    is_open[value] = nil

    if #parts == 0 then return title or "{}" end
    local line, indent, opening = table.concat(parts, ", "), ("  "):rep(depth), title and title .. " {" or "{"
    if #indent + #line <= LINE_WIDTH and not line:find("\n") then return ("%s %s }"):format(opening, line) end
    return ("%s\n  %s%s,\n%s}"):format(opening, indent, table.concat(parts, ",\n  " .. indent), indent)
  end

  return (show(root, 0))
end
