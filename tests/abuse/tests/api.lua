-- The generated definitions of the public API, as data.

local engine = require("engine")

local api = { classes = {}, aliases = {} }

local split = engine.require("core.check").split

local function map(list, change)
  local result = {}
  for index, item in ipairs(list) do
    result[index] = change(item)
  end
  return result
end

local parse

local function parse_parameter(text)
  local name, mark, rest = text:match("^([%w_.]+)(%??):?%s*(.*)")
  return { name = name, type = parse((rest == "" and "any" or "(" .. rest .. ")") .. mark) }
end

---A type has a `kind`: "name", "word", "union", "list", "tuple", "map" or "function".
function parse(text)
  local parameters, results = text:match("^fun(%b()):?%s*(.*)")
  if parameters then
    parameters = map(split(parameters:sub(2, -2), ","), parse_parameter)
    return { kind = "function", parameters = parameters, results = map(split(results, ","), parse) }
  end
  local members = split(text, "|")
  if members[2] then
    -- All that follows a function's parameters belongs to its results.
    local rest = text:sub(#members[1] + 2)
    return { kind = "union", members = { parse(members[1]), parse(rest) } }
  end
  if text:find("%?$") then return { kind = "union", members = { parse(text:sub(1, -2)), parse("nil") } } end
  if text:find('^"') then return { kind = "word", word = text:sub(2, -2) } end
  if text:find("%[%]$") then return { kind = "list", item = parse(text:sub(1, -3)) } end
  if text:find("^%b()$") then return parse(text:sub(2, -2)) end
  if text:find("^%b[]$") then
    local items = split(text:sub(2, -2), ",")
    return { kind = "tuple", item = parse(items[1]), length = #items }
  end
  if text:find("^table%b<>$") then
    local key, item = unpack(map(split(text:sub(7, -2), ","), parse))
    return { kind = "map", key = key, item = item }
  end
  if text == "function" then return { kind = "function", parameters = {}, results = {} } end
  -- One capital is a generic parameter.
  return { kind = "name", name = text:find("^%b{}$") and "table" or text:find("^%u$") and "any" or text }
end
api.parse = parse

---The type at the start of an annotation, which ends at a space that is neither in brackets nor after `:` or `,`.
local function leading_type(text) return parse((split(text:gsub("([:,]) ", "%1\t"), " ")[1]:gsub("\t", " "))) end

local function declare(name, parents)
  api.classes[name] = { name = name, parents = split(parents, ","), fields = {}, functions = {} }
  return api.classes[name]
end

local function read(source)
  local class, pending = nil, { parameters = {}, results = {} }
  local overloads = {}
  for line in source:gmatch("[^\n]+") do
    local tag, rest = line:match("^%-%-%-@(%a+) (.*)")
    local name, mark, after = (rest or ""):match("^([^ ?]+)(%??) (.*)")
    local separator, function_name = line:match("^function [%w_.]+([.:])([%w_]+)%(")
    if tag == "class" then
      class = declare(rest:match("^([^:]+):?(.*)"))
    elseif line == "utf8 = {}" then
      class = declare("utf8", "")
    elseif tag == "alias" then
      api.aliases[name] = leading_type(after)
    elseif tag == "field" then
      table.insert(class.fields, { name = name, type = leading_type(after), class = class.name })
    elseif tag == "generic" then
      local letter, bound = rest:match("^(%u): (%S+)$")
      pending.bounds = letter and { [letter] = bound }
    elseif tag == "param" then
      after = after:gsub("^%u%f[ |]", pending.bounds or {})
      table.insert(pending.parameters, { name = name, type = leading_type(after:gsub("^%S+", "%0" .. mark)) })
    elseif tag == "return" then
      table.insert(pending.results, leading_type(rest))
    elseif tag == "overload" then
      table.insert(overloads, parse(rest))
    elseif function_name then
      for _, signature in ipairs(overloads[1] and overloads or { pending }) do
        if signature.parameters[1] and signature.parameters[1].name == "self" then
          table.remove(signature.parameters, 1)
        end
        signature.name, signature.is_method, signature.class = function_name, separator == ":", class.name
        table.insert(class.functions, signature)
      end
      pending, overloads = { parameters = {}, results = {} }, {}
    elseif overloads[1] and line:find("^%-%-%-@meta") == nil and not line:find("^%-%-%-") then
      class.call, overloads = overloads[1], {}
    end
  end
  class.call = class.call or overloads[1]
end

for _, file in ipairs(neap.fs.list("api")) do
  local source = neap.fs.read("api/" .. file)
  if source:find("@class", 1, true) or source:find("\nutf8 = ") then read(source) end
end

---The "fields" or "functions" of a class, with those that it inherits.
function api.members(name, which)
  local class = api.classes[name]
  if not class["all_" .. which] then
    local all, own = { unpack(class[which]) }, {}
    for _, member in ipairs(all) do
      own[member.name] = true
    end
    for _, parent in ipairs(class.parents) do
      for _, member in ipairs(api.members(parent, which)) do
        if not own[member.name] then all[#all + 1] = member end
      end
    end
    class["all_" .. which] = all
  end
  return class["all_" .. which]
end

local lineages = {}

---The name of a class, and then those of all that it inherits from. The same list also has each of them as a key.
function api.lineage(name)
  if not lineages[name] then
    lineages[name] = { name, [name] = true }
    for _, parent in ipairs(api.classes[name] and api.classes[name].parents or {}) do
      for _, ancestor in ipairs(api.lineage(parent)) do
        table.insert(lineages[name], ancestor)
        lineages[name][ancestor] = true
      end
    end
  end
  return lineages[name]
end

function api.is_a(name, ancestor) return api.lineage(name)[ancestor] end

---The members of a union, and of the unions in it; or else the type alone.
function api.choices(kind, list)
  list = list or {}
  for _, member in ipairs(kind.members or {}) do
    api.choices(member, list)
  end
  if not kind.members then list[#list + 1] = kind end
  return list
end

function api.is_optional(kind)
  local choices = api.choices(kind)
  return choices[#choices].name == "nil"
end

function api.is_module(name) return name:find("%u") == nil end

---The keys of a table, sorted.
api.names = engine.require("core.data").sorted_keys

return api
