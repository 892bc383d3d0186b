-- Checking values against the types of their LuaLS annotations.
--
-- The loader puts a call to `__check[key]` at the top of each public function, and a type is
-- compiled when a key first needs it. A `number` is finite, and `neap.Positive`, `neap.NonNegative` and
-- `neap.Count` are narrower. Unions, string literals, `T[]`, `[T, T]`, `table<K, V>` and one-line aliases
-- mean what they say, and `...` is not checked. A class is a table of options with no others, or with a
-- list's items if it has a field `[integer]`. An engine object's class needs a test of its own from
-- `define`, with which its methods check `self`.

local declared = require("declared")
local failure = require("core.failure")
local strict = require("core.strict")

local check = {}

---What is wrong inside a value: the way to the place, and the end of a sentence about it.
---@alias Problem { path: string, text: string }

---`test` gives nothing for a good value, `MISFIT` for one of the wrong kind, and else what is wrong inside it.
---@class Type
---@field name? string Only if `define` made it.
---@field expected string
---@field words? table<string, true>
---@field test fun(value: any, depth: integer): Problem?

---Options nest this deep at most, which is 200 levels of children, and ends the check of a table that holds itself.
local MAX_DEPTH = 400
---A table counts each time that it is met, since a few that share each other can stand for more than fits any memory.
local MAX_TABLES = 4000000

---@type Problem
local MISFIT = { path = "", text = "" }
---@type Problem
local TOO_DEEP = { path = "", text = ("nests more than %d tables deep, or holds itself"):format(MAX_DEPTH) }
---@type Problem
local TOO_MANY = { path = "", text = ("has more than %d tables, counting each use of one"):format(MAX_TABLES) }

---How many tables the value that is being checked has had so far.
local table_count = 0

---Counts a table, and tells whether it is past a limit.
---@param depth integer
---@return Problem?
local function enter(depth)
  table_count = table_count + 1
  return depth > MAX_DEPTH and TOO_DEEP or table_count > MAX_TABLES and TOO_MANY or nil
end

---@type table<string, Type>
local types = {}

---Gives the type `name` a test of its own.
---@param name string
---@param expected string What a message says that the value must be.
---@param accepts fun(value: any): any
function check.define(name, expected, accepts)
  types[name] = {
    name = name,
    expected = expected,
    test = function(value)
      if not accepts(value) then return MISFIT end
    end,
  }
end

-- Functions name these objects, whose modules they do not load. Until one has defined its type, nothing is of it.
for name, expected in pairs({
  ["neap.AnyNode"] = "a node",
  ["neap.Translations"] = "translations",
  ["neap.TreeDefinition"] = "a tree's definition, from neap.bt.define",
  ["neap.Widget"] = "a widget",
}) do
  local awaited = { expected = expected }
  function awaited.test(value, depth) return types[name] == awaited and MISFIT or types[name].test(value, depth) end
  types[name] = awaited
end

---The lowest and highest value of each type of number that has one.
---@type table<string, [number, number]>
local ranges = { ["neap.NonNegative"] = { 0, math.huge }, ["neap.Positive"] = { 1e-6, math.huge } }

---Makes `name` the type of the numbers from `low` to `high`.
---@param name string
---@param low number
---@param high number
function check.define_range(name, low, high)
  ranges[name] = { low, high }
  local function accepts(value) return type(value) == "number" and value >= low and value <= high end
  check.define(name, ("a number from %s to %s"):format(low, high), accepts)
end

---@param value any
---@return boolean
local function is_finite(value) return type(value) == "number" and value - value == 0 end
check.is_finite = is_finite

---@param value any
---@return boolean
local function is_integer(value) return type(value) == "number" and value % 1 == 0 and math.abs(value) <= 2 ^ 53 end

---@param value any
---@return boolean
function check.is_callable(value)
  if type(value) == "function" then return true end
  local metatable = debug.getmetatable(value)
  return type(value) == "table" and metatable ~= nil and rawget(metatable, "__call") ~= nil
end

---A number that is 0 or more.
---@alias neap.NonNegative number

---A number above 0.
---@alias neap.Positive number

---A whole number, 1 or more.
---@alias neap.Count integer

for _, name in ipairs({ "boolean", "string", "table", "thread" }) do
  check.define(name, "a " .. name, function(value) return type(value) == name end)
end
check.define("any", "anything", function() return true end)
check.define("nil", "nil", function(value) return value == nil end)
check.define("true", "true", function(value) return value == true end)
check.define("false", "false", function(value) return value == false end)
check.define("function", "a function", check.is_callable)
check.define("number", "a finite number", is_finite)
check.define("integer", "a whole number", is_integer)
check.define(
  "neap.NonNegative",
  "a finite number, 0 or more",
  function(value) return is_finite(value) and value >= 0 end
)
check.define("neap.Positive", "a finite number above 0", function(value) return is_finite(value) and value > 0 end)
check.define("neap.Count", "a whole number, 1 or more", function(value) return is_integer(value) and value >= 1 end)

---A whole number, 1 or more, or `math.huge` for ever.
---@alias neap.Loops number
check.define(
  "neap.Loops",
  "a whole number, 1 or more, or math.huge",
  function(value) return value == math.huge or check.is_finite(value) and value >= 1 and value % 1 == 0 end
)

---Splits at each `separator` that is outside brackets.
---@param text string
---@param separator string
---@return string[]
local function split(text, separator)
  local masked, parts = text, {}
  for _, brackets in ipairs({ "%b()", "%b<>", "%b[]", "%b{}", '%b""' }) do
    masked = masked:gsub(brackets, function(inside) return ("_"):rep(#inside) end)
  end
  for from, after in masked:gmatch("()[^" .. separator .. "]+()") do
    parts[#parts + 1] = text:sub(from --[[@as integer]], after - 1):match("^%s*(.-)%s*$")
  end
  return parts
end

check.split = split

---The problem of a table, from that of `value` at `step` in it.
---@param problem Problem
---@param step string
---@param kind Type
---@param value any
---@return Problem
local function within(problem, step, kind, value)
  if problem == TOO_DEEP or problem == TOO_MANY then return problem end
  if problem ~= MISFIT then return { path = step .. problem.path, text = problem.text } end
  local hint = type(value) == "string" and kind.words and strict.hint(value, kind.words):match("^; did.*") or ""
  return { path = step, text = ("must be %s, not %s%s"):format(kind.expected, strict.show(value), hint) }
end

local compile

---@param parts string[]
---@return Type
local function union(parts)
  local members, words, expected = {}, {}, {}
  for _, part in ipairs(parts) do
    local word = part:match('^"([^"]*)"$')
    if word then
      words[word], expected[#expected + 1] = true, part
    else
      members[#members + 1] = compile(part)
      expected[#expected + 1] = members[#members].expected
      for inner in pairs(members[#members].words or {}) do
        words[inner] = true
      end
    end
  end
  local function test(value, depth)
    if words[value] then return nil end
    local closest = MISFIT
    for index = 1, #members do
      local problem = members[index].test(value, depth)
      if not problem then return nil end
      if closest == MISFIT then closest = problem end
    end
    return closest
  end
  return { expected = table.concat(expected, " or "), test = test, words = next(words) and words }
end

---A list of `item`s: `length` of them, if that is given.
---@param item_name string
---@param length? integer
---@return Type
local function list(item_name, length)
  local item
  local function test(value, depth)
    if type(value) ~= "table" or not strict.shows_items(value) then return MISFIT end
    local excess = enter(depth)
    if excess then return excess end
    item = item or compile(item_name)
    local count = 0
    for key in next, value do
      count = count + 1
      if type(key) ~= "number" then
        return { path = "", text = ("must be a list, and cannot have the key %s"):format(strict.show(key)) }
      end
    end
    -- What a metatable adds would get past the check.
    if getmetatable(value) and (#value ~= count or value[count + 1] ~= nil) then return MISFIT end
    if length and count ~= length then
      return { path = "", text = ("must have %d items, not %d"):format(length, count) }
    end
    for index = 1, count do
      local problem = item.test(value[index], depth + 1)
      if problem then return within(problem, ("[%d]"):format(index), item, value[index]) end
    end
  end
  return { expected = length and ("a list of %d items"):format(length) or "a list", test = test }
end

---@param key_name string
---@param item_name string
---@return Type
local function map(key_name, item_name)
  local function test(value, depth)
    -- What a metatable adds would get past the check.
    if type(value) ~= "table" or item_name ~= "any" and getmetatable(value) ~= nil then return MISFIT end
    local excess = enter(depth)
    if excess then return excess end
    local key_type, item_type = compile(key_name), compile(item_name)
    for key, item in next, value do
      if key_type.test(key, depth) then
        return { path = "", text = ("has the key %s, which must be %s"):format(strict.show(key), key_type.expected) }
      end
      local problem = item_type.test(item, depth + 1)
      if problem then return within(problem, "." .. tostring(key), item_type, item) end
    end
  end
  return { expected = "a table", test = test }
end

---@param fields table<string, string>
---@return Type
local function options(fields)
  local names, required, compiled = {}, {}, {}
  for name, text in pairs(fields) do
    -- After a function, the `?` is its result's.
    names[name] = text:find("^fun%(") and text or text:gsub("%?$", "")
    if names[name] == text then required[#required + 1] = name end
  end
  table.sort(required)
  local function field_type(name)
    compiled[name] = names[name] and compile(names[name])
    return compiled[name]
  end
  local function test(value, depth)
    if type(value) ~= "table" or getmetatable(value) ~= nil then return MISFIT end
    local excess = enter(depth)
    if excess then return excess end
    for key, item in next, value do
      -- `[integer]` stands for the items of a list.
      local name = type(key) == "number" and "[integer]" or key
      local kind = compiled[name] or field_type(name)
      if not kind then
        local shown = type(key) == "string" and ("'%s'"):format(key) or strict.show(key)
        return { path = "", text = ("has no option %s%s"):format(shown, strict.hint(key, fields)) }
      end
      local problem = kind.test(item, depth + 1)
      if problem then return within(problem, (name == key and ".%s" or "[%s]"):format(key), kind, item) end
    end
    for index = 1, #required do
      local name = required[index]
      if value[name] == nil and name ~= "[integer]" then return within(MISFIT, "." .. name, field_type(name), nil) end
    end
  end
  return { expected = "a table", test = test }
end

---@param text string
---@return Type
local function parse(text)
  local parts = split(text, "|")
  if text:find("^fun%(") then return types["function"] end
  if text:find("%?$") then return union({ text:sub(1, -2), "nil" }) end
  if #parts > 1 or text:find('^"') then return union(parts) end
  if text:find("%[%]$") then return list(text:sub(1, -3)) end
  if text:find("^%b()$") then return compile(text:sub(2, -2)) end
  if text:find("^%b{}$") then return types.table end
  -- All items of a tuple have one type.
  if text:find("^%b[]$") then return list(split(text:sub(2, -2), ",")[1], #split(text:sub(2, -2), ",")) end
  if text:find("^table%b<>$") then return map(unpack(split(text:sub(7, -2), ","))) end
  local declaration = declared.type(text) or error(("the type '%s' is not declared"):format(text))
  return type(declaration) == "string" and compile(declaration) or options(declaration)
end

---@param text string
---@return Type
function compile(text)
  types[text] = types[text] or parse(text)
  return types[text]
end

---Makes `name` the type of the tables that have these fields, of these types, and no others.
---@param name string
---@param fields table<string, string>
function check.define_options(name, fields) types[name] = options(fields) end

---A function that raises unless its argument has the type `text`.
---@param title string Who complains, such as "neap.timer.after".
---@param name string
---@param text string
---@return fun(value: any)
function check.checker(title, name, text)
  local kind = compile(text)
  local test = kind.test
  return function(value)
    table_count = 0
    local problem = test(value, 0)
    if not problem then return end
    problem = within(problem, name, kind, value)
    -- A destroyed node is the one `self` that a call with a colon gets wrong.
    local colon = name == "self" and problem.path == name and getmetatable(value) ~= "a node" and " (use ':')" or ""
    failure.raise("%s: '%s' %s%s", title, problem.path == "" and name or problem.path, problem.text, colon)
  end
end

---What is wrong with a value that is to have the type `text`, if anything.
---@param name string
---@param text string
---@param value any
---@return string?
function check.explain(name, text, value)
  local kind = compile(text)
  table_count = 0
  local problem = kind.test(value, 0)
  problem = problem and within(problem, name, kind, value)
  return problem and ("'%s' %s"):format(problem.path == "" and name or problem.path, problem.text)
end

---Whether `define` has given a type a test of its own.
---@param name string
---@return boolean
function check.is_defined(name) return types[name] ~= nil and types[name].name == name end

---Checkers for the fields of a declared class, by name.
---@param title string
---@param class string
---@return table<string, fun(value: any)>
function check.fields(title, class)
  return setmetatable({}, {
    __index = function(checkers, name)
      checkers[name] = check.checker(title, name, declared.type(class)[name])
      return checkers[name]
    end,
  })
end

---The lowest and highest value of a type, if it has them.
---@param text string
---@return [number, number]?
function check.range_of(text)
  -- It may be one of a union, or a list's items.
  for name in text:gmatch("[%w_.]+") do
    if ranges[name] then return ranges[name] end
  end
end

---The range of each field of a declared class, or false. As the `__ranges` of its metatable, this keeps a tween whose
---curve overshoots from setting a value that the field would refuse.
---@param class string
---@return table<string, [number, number]|false>
function check.ranges(class)
  return setmetatable({}, {
    __index = function(by_field, name)
      by_field[name] = check.range_of(declared.type(class)[name] or "") or false
      return by_field[name]
    end,
  })
end

rawset(
  _G,
  "__check",
  setmetatable({}, {
    __index = function(checkers, key)
      checkers[key] = check.checker(key:match("^(.-)\t(.-)\t(.-) $"))
      return checkers[key]
    end,
  })
)

return check
