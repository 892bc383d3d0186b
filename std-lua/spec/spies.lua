-- Spies, stubs and mocks.
--
-- A spy is a real function, so the engine and the game take it wherever they take a callback. Its
-- fields (`calls`, `revert`, ...) come from a metatable on the function type, set with the first spy.

local values = require("spec.values")
local pack = values.pack

---A list of values: copies made at the time, and the values themselves.
---@class spec.Record
---@field vals spec.List
---@field refs spec.List

---@class spec.Spy
---@field calls spec.Record[]
---@field returnvals spec.Record[]
---@field [string] any

---@type table<function, spec.Spy>
local fields_of = {}

local function_metatable = {
  __index = function(fn, key)
    if not fields_of[fn] then error("attempt to index a function value", 2) end
    return fields_of[fn][key]
  end,
}

---@param ... any
---@return spec.Record
local function record(...) return { vals = values.snapshot(pack(...)), refs = pack(...) } end

---Whether a record is of these values or matchers.
---@param expected spec.List
---@param entry spec.Record
---@return boolean
local function fits(expected, entry)
  for index = 1, math.max(expected.n, entry.refs.n) do
    local wanted, value, original = expected[index], entry.vals[index], entry.refs[index]
    if getmetatable(wanted) == values.Matcher then
      if not wanted.accepts(value, original) then return false end
    elseif not rawequal(wanted, original) and values.difference(wanted, value) then
      return false
    end
  end
  return true
end

---@param entries spec.Record[]
---@param expected spec.List
---@return boolean
local function any_fits(entries, expected)
  for _, entry in ipairs(entries) do
    if fits(expected, entry) then return true end
  end
  return false
end

---A function that records its calls and passes them on to `fn`.
---@param fn? function
---@return function
local function new_spy(fn)
  ---@type spec.Spy
  local fields = { calls = {}, returnvals = {} }
  local function note_results(...)
    table.insert(fields.returnvals, record(...))
    return ...
  end
  local function spy(...)
    table.insert(fields.calls, record(...))
    if fn then return note_results(fn(...)) end
    return note_results()
  end
  function fields.clear()
    fields.calls, fields.returnvals = {}, {}
    return spy
  end
  function fields.revert() return fn end
  fields_of[spy] = fields
  debug.setmetatable(spy, function_metatable)
  return spy
end

---Puts `spy` at `object[key]` until it is reverted. Raw access also reaches a strict object's methods.
---@param object table
---@param key any
---@param spy function
---@return function
local function install(object, key, spy)
  local own = rawget(object, key)
  rawset(object, key, spy)
  fields_of[spy].revert = function()
    if rawget(object, key) == spy then rawset(object, key, own) end
    return object[key]
  end
  return spy
end

---@param object table
---@param key any
---@return function
local function spy_on(object, key)
  if type(object) ~= "table" or object[key] == nil then
    error(("spy.on: %s has no function %s"):format(values.show(object), values.show(key)), 2)
  end
  return install(object, key, new_spy(object[key]))
end

---A spy that stands in for `object[key]`. It returns `...`, or calls it if that is one function.
---@param object? table
---@param key? any
---@param ... any
---@return function
local function new_stub(object, key, ...)
  if object ~= nil and (type(object) ~= "table" or key == nil) then error("stub takes a table and a key", 2) end
  local default, cases = {}, {}
  local stub = new_spy(function(...)
    for _, case in ipairs(cases) do
      if case.answer and fits(case.arguments, record(...)) then return case.answer(...) end
    end
    return default.answer(...)
  end)

  local function answering(case)
    local function invokes(fn)
      case.answer = fn
      return stub
    end
    local function returns(...)
      local results = pack(...)
      return invokes(function() return unpack(results, 1, results.n) end)
    end
    return { invokes = invokes, returns = returns }
  end

  local fields = fields_of[stub]
  fields.by_default = answering(default)
  fields.returns, fields.invokes = fields.by_default.returns, fields.by_default.invokes
  function fields.on_call_with(...)
    table.insert(cases, 1, { arguments = pack(...) })
    return answering(cases[1])
  end
  local is_function = select("#", ...) == 1 and type((...)) == "function"
  fields[is_function and "invokes" or "returns"](...)
  return object and install(object, key, stub) or stub
end

---Calls `visit(owner, key)` for each function in `object` and the tables inside it.
---@param object table
---@param visit fun(owner: table, key: any)
---@param seen? table<table, true>
---@return table object
local function each_function(object, visit, seen)
  seen = seen or {}
  seen[object] = true
  for key, value in pairs(object) do
    if type(value) == "function" then visit(object, key) end
    if type(value) == "table" and not seen[value] then each_function(value, visit, seen) end
  end
  return object
end

---@param method string
---@return fun(object: table): table
local function on_every_spy(method)
  return function(object)
    return each_function(object, function(owner, key)
      local fields = fields_of[owner[key]]
      if fields then fields[method]() end
    end)
  end
end

---@param module { new: function, [string]: function }
---@return table
local function callable(module)
  return setmetatable(module, { __call = function(_, ...) return module.new(...) end })
end

return {
  fields_of = fields_of,
  any_fits = any_fits,
  spy = callable({ new = new_spy, on = spy_on, is_spy = function(value) return fields_of[value] ~= nil end }),
  stub = callable({ new = new_stub }),
  mock = callable({
    new = function(object, stubs) return each_function(object, stubs and new_stub or spy_on) end,
    revert = on_every_spy("revert"),
    clear = on_every_spy("clear"),
  }),
}
