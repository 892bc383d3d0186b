-- What the client sees of scopes and values. Looking runs none of the game's code, not even `__tostring`.

local client = require("debugger.client")
local locals = require("core.locals")
local names = require("debugger.names")
local strict = require("core.strict")

local values = {}

local MOST_FIELDS, LONGEST_TEXT = 1000, 10000
---A longer list is fetched in pages.
local PAGE = 100

---Something that the client can open: a table, or a frame's list of names.
---@class debugger.Holder
---@field table? table
---@field list? fun(): debugger.Name[]
---@field frame? debugger.Frame Where new values for it are evaluated.

---By reference number. A number is never used again, so a stale one is refused.
---@type table<integer, debugger.Holder>
local holders, last_reference = {}, 0

---Lets go of all that the client has seen, as the game goes on.
function values.forget() holders = {} end

---@param holder debugger.Holder
---@return integer
local function refer(holder)
  last_reference = last_reference + 1
  holders[last_reference] = holder
  return last_reference
end

---The metatable of one of the engine's objects, whose raw fields are not what a script sees.
---@param object table
---@return table?
local function engine_class(object)
  local class = debug.getmetatable(object)
  return class and rawget(class, "__show") and not rawget(class, "__is_public_scope") and class or nil
end

---@param value any
---@return string
local function show(value)
  if type(value) == "string" then
    local text = ("%q"):format(value:sub(1, LONGEST_TEXT)):gsub("\\\n", "\\n")
    return #value > LONGEST_TEXT and ("%s... (%d bytes)"):format(text, #value) or text
  end
  local title = getmetatable(value)
  if type(title) == "string" and title:find("^neap%.") then return title end
  local info = type(value) == "function" and debug.getinfo(value, "S")
  local path = info and info.source:match("^@(.*)")
  return info and path and ("function at %s:%d"):format(path, info.linedefined) or locals.preview(value)
end

---As the protocol's `Variable`, without the name.
---@param value any
---@param frame? debugger.Frame
---@return table
function values.describe(value, frame)
  local is_table = type(value) == "table"
  local length = is_table and not engine_class(value) and rawlen(value) or 0
  return {
    value = show(value),
    type = type(value),
    variablesReference = is_table and refer({ table = value, frame = frame }) or 0,
    indexedVariables = length > PAGE and length or nil,
  }
end

---The fields of an engine's object that can be read now.
---@param object table
---@param class table
---@return table
local function public_fields(object, class)
  local fields, nodes = {}, package.loaded["scene.node"]
  local function read(key) fields[key] = object[key] end
  if nodes and nodes.is_node(object) then
    for _, keys in ipairs({ nodes.POSE, require("scene.fields").getters, { alive = true } }) do
      for key in pairs(keys) do
        pcall(read, key)
      end
    end
  elseif rawget(class, "__pairs") then
    pcall(function()
      for key, value in pairs(object) do
        fields[key] = value
      end
    end)
  else
    for key, value in next, object do
      if type(key) == "string" then fields[key] = value end
    end
  end
  return fields
end

---@param key any
---@return string
local function label(key)
  if type(key) == "string" and key:find("^[%a_][%w_]*$") then return key end
  local is_plain = type(key) == "string" or type(key) == "number" or type(key) == "boolean"
  return is_plain and ("[%s]"):format(show(key)) or ("[%s %p]"):format(strict.show(key), key)
end

---@param object table
---@param filter? "indexed"|"named"
---@param start integer How many items of the list to leave out.
---@param count integer
---@return debugger.Name[]
local function fields_of(object, filter, start, count)
  local class, list, rest, left_out = engine_class(object), {}, {}, 0
  local fields = class and public_fields(object, class) or object
  local function entry(key)
    local function set(new) object[key] = new end
    return { name = label(key), value = rawget(fields, key), set = set }
  end
  local length = rawlen(fields)
  if filter ~= "named" then
    local last = math.min(length, start + count)
    for index = start + 1, math.min(last, start + MOST_FIELDS) do
      list[#list + 1] = entry(index)
    end
    left_out = math.max(0, last - start - MOST_FIELDS)
  end
  for key in next, filter ~= "indexed" and fields or {} do
    local is_item = type(key) == "number" and key % 1 == 0 and key >= 1 and key <= length
    if not is_item and key ~= "__neap" then
      if #rest < MOST_FIELDS then
        rest[#rest + 1] = entry(key)
      else
        left_out = left_out + 1
      end
    end
  end
  table.sort(rest, function(a, b) return a.name < b.name end)
  table.move(rest, 1, #rest, #list + 1, list)
  if left_out > 0 then list[#list + 1] = { name = "(not shown)", value = left_out } end
  local metatable = filter ~= "indexed" and getmetatable(object)
  if type(metatable) == "table" then list[#list + 1] = { name = "(metatable)", value = metatable } end
  return list
end

---Of those with one name, only the last can be reached.
---@param list debugger.Name[]
---@return debugger.Name[]
local function without_shadowed(list)
  local places, visible = {}, {}
  for _, entry in ipairs(list) do
    places[entry.name] = places[entry.name] or #visible + 1
    visible[places[entry.name]] = entry
  end
  return visible
end

---As the protocol's `Scope`s.
---@param frame debugger.Frame
---@return table[]
function values.scopes(frame)
  local function scope(name, list)
    local holder = { frame = frame, list = function() return without_shadowed(list(frame)) end }
    return { name = name, variablesReference = refer(holder), expensive = false }
  end
  local scopes = { scope("Locals", names.locals), scope("Upvalues", names.upvalues) }
  scopes[1].presentationHint = "locals"
  if names.of_file(frame)[1] then scopes[3] = scope("File", names.of_file) end
  local globals = refer({ table = names.globals(frame), frame = frame })
  scopes[#scopes + 1] = { name = "Globals", variablesReference = globals, expensive = true }
  return scopes
end

---@param arguments table
---@return debugger.Holder
local function holder_of(arguments)
  return holders[arguments.variablesReference] or client.refuse("the game has gone on since that value was seen")
end

---Answers `variables`.
---@param arguments table
---@return table
function values.list(arguments)
  local holder, variables = holder_of(arguments), {}
  local start = math.max(0, client.expect(arguments.start or 0, "number", "start"))
  local count = client.expect(arguments.count or 0, "number", "count")
  local list = holder.list and holder.list()
    or fields_of(holder.table, arguments.filter, start, count > 0 and count or math.huge)
  for index, entry in ipairs(list) do
    variables[index] = values.describe(entry.value, holder.frame)
    variables[index].name = entry.name
  end
  return { variables = variables }
end

---Answers `setVariable`.
---@param arguments table
---@return table
function values.set(arguments)
  local holder, name = holder_of(arguments), client.expect(arguments.name, "string", "name")
  local index = tonumber(name:match("^%[(%d+)%]$") or 1)
  for _, entry in ipairs(holder.list and holder.list() or fields_of(holder.table, nil, math.max(index - 1, 0), 1)) do
    if entry.name == name and entry.set then
      local value = names.evaluate(client.expect(arguments.value, "string", "value"), holder.frame)[1]
      names.run(entry.set, value)
      return values.describe(value, holder.frame)
    end
  end
  return client.refuse("'%s' cannot be set here", name)
end

return values
