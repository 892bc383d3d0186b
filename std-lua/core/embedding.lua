-- A host program's modules, calls and events. bindings/src/embedding.rs is the other half.
--
-- Each function of `embedding` gives a failure or nil, and then its answer.

local check = require("core.check")
local events = require("core.events")
local failure = require("core.failure")
local frame = require("core.frame")
local modules = require("core.modules")
local native = require("native.embedding")
local strict = require("core.strict")
local system = require("native.system")

local embedding = {}

---@class EmbeddedFunction
---@field name string
---@field params { name: string, type: string }[]

---@class Embedded
---@field name string
---@field functions EmbeddedFunction[]
---@field records table<string, table<string, string>> The type of each field of each class.

---@param culprit any A value that cannot cross, or words for it.
---@return string
local function describe(culprit)
  return type(culprit) == "string" and culprit or strict.show(culprit) .. ", which is not plain data"
end

---@param title string
---@param params { name: string, type: string }[]
---@param index integer Among all of the host program's functions.
---@return function
local function wrap(title, params, index)
  local checkers = {}
  for place, param in ipairs(params) do
    checkers[place] = check.checker(title, param.name, param.type)
  end
  return function(...)
    local arguments = { ... }
    for place = 1, #params do
      checkers[place](arguments[place])
    end
    local results, count, place, path, culprit = native.call(index, arguments, #params)
    if place then failure.raise("%s: '%s%s' is %s", title, params[place].name, path, describe(culprit)) end
    return unpack(results, 1, count)
  end
end

---@param description Embedded
---@param first_index integer
---@return { message: string }?
function embedding.add_module(description, first_index)
  local name, module = description.name, {}
  if name == "main" or name == "neap" or modules.package.loaded[name] then
    return { message = ("the name '%s' is taken"):format(name) }
  end
  for class, fields in pairs(description.records) do
    check.define_options(class, fields)
  end
  for place, declared in ipairs(description.functions) do
    module[declared.name] = wrap(name .. "." .. declared.name, declared.params, first_index + place - 1)
  end
  local function refuse(_, key) strict.unknown(name, key, module) end
  local function show() return ("%s itself (use '.', not ':')"):format(name) end
  setmetatable(module, { __index = refuse, __newindex = refuse, __show = show, __metatable = name })
  modules.package.loaded[name] = module
end

---@param code string An expression, or statements.
---@return function
local function compile(code)
  local chunk, mistake
  -- The brackets keep a call from being a tail call, which would leave an error no line to blame.
  for _, form in ipairs({ "return (" .. code .. ")", "return " .. code, code }) do
    chunk, mistake = load(form, "=eval", "t", modules.environment)
    if chunk then return chunk end
  end
  error(mistake, 0)
end

---A call in each frame is compiled once, and keeps its traces.
---@type table<string, function>
local compiled = setmetatable({}, { __mode = "v" })

---@param code string
---@param arguments any[]
---@param count integer
---@return Failure?, any
function embedding.evaluate(code, arguments, count)
  local result
  local problem = failure.attempt(nil, nil, function()
    local chunk = compiled[code] or compile(code)
    compiled[code] = chunk
    result = chunk(unpack(arguments, 1, count))
  end)
  if problem then problem.message = problem.message:gsub("^neap:core%.embedding:%d+:", "eval:") end
  return problem, result
end

---@param culprit any
---@return nil, string
function embedding.describe(culprit) return nil, describe(culprit) end

---For each event that is listened to, whether the log has been told of an argument that cannot cross.
---@type table<string, boolean>
local has_warned = {}

---@param event string
function embedding.listen(event)
  if has_warned[event] ~= nil then return end
  has_warned[event] = false
  -- The game need not know who listens, so a node among the arguments is no error of its own.
  events.on(false, events.game, event, function(...)
    local arguments, count = { ... }, select("#", ...)
    while true do
      local place, path, culprit = native.hear(event, arguments, count)
      if not place then return end
      if not has_warned[event] then
        local message = "the host program gets nil for argument %d of the event %s: 'argument%s' is %s"
        system.log("warn", message:format(place, strict.show(event), path, describe(culprit)))
      end
      has_warned[event], arguments[place] = true, nil
    end
  end)
end

-- Each is taken before it is emitted, so after a failure this goes on with the next.
frame.add("input", {
  run = function()
    for event, arguments, count in native.next_event do
      events.emit(events.game, event, unpack(arguments, 1, count))
    end
  end,
})

return embedding
