-- Turns what the tracer sees into the places that are read and written.
--
-- Code runs in one of three roles. The statement is its own text and the game's functions that it
-- calls. The engine's code has state of its own, so only what it reads of the game's tables counts.
-- Callbacks are the game's code as called by the engine, such as the `init` of a spawned component:
-- what they do is play, not loading.

jit.off(true, true)

local history = require("reload.history")
local places = require("reload.places")
local program = require("reload.program")

local ALL, LENGTH, METATABLE, VALUE = history.ALL, history.LENGTH, places.METATABLE, places.VALUE

---As long as LuaJIT follows a chain of `__index` tables.
local LONGEST_CHAIN = 100

local listeners = {}

---Who is told. The tracer calls the listeners only while there is one.
---@type reload.Recording
local recording

---@param current? reload.Recording
function listeners.report_to(current)
  recording = current --[[@as reload.Recording]]
end

local function handler_of(object, event)
  recording:read(object, METATABLE)
  local metatable = debug.getmetatable(object)
  if not metatable then return nil end
  recording:read(metatable, event)
  return rawget(metatable, event)
end

local function get(object, key)
  for _ = 1, LONGEST_CHAIN do
    recording:read(object, key)
    if not rawequal(rawget(object, key), nil) then return end
    object = handler_of(object, "__index")
    if type(object) ~= "table" then return end
  end
end

local function set(object, key)
  for _ = 1, LONGEST_CHAIN do
    if recording.merge then
      recording:show(object, key)
      recording:show(object, METATABLE)
    end
    local is_open = debug.getmetatable(object) and rawequal(rawget(object, key), nil)
    local handler = is_open and handler_of(object, "__newindex")
    if not handler then return recording:write(object, key) end
    if type(handler) ~= "table" then return recording:write_through(object, key, handler) end
    object = handler
  end
end

local function ignore() end

local function read_all(object) recording:read_all(object, ALL) end

local function change_all(object)
  read_all(object)
  recording:suspect(object)
end

---What the standard functions do to the table that is their first argument. Any other native function is
---taken to read the tables that it is given.
---@type table<function, fun(object: table, ...)>
local effects = {
  [rawget] = function(object, key) recording:read(object, key) end,
  [rawset] = function(object, key) recording:write(object, key) end,
  [rawlen] = function(object) recording:read_all(object, LENGTH) end,
  [getmetatable] = function(object) recording:read(object, METATABLE) end,
  [setmetatable] = function(object) recording:write(object, METATABLE) end,
  [table.remove] = change_all,
  [table.sort] = change_all,
  [require("table.clear")] = change_all,
  [table.insert] = function(object, ...)
    if select("#", ...) ~= 1 then return change_all(object) end
    recording:read_all(object, LENGTH)
    recording:write(object, rawlen(object) + 1)
  end,
  [table.move] = function(object, _, _, _, destination)
    read_all(object)
    change_all(type(destination) == "table" and destination or object)
  end,
}

local changers = {}
for _, changer in ipairs({
  rawset,
  setmetatable,
  table.remove,
  table.sort,
  require("table.clear"),
  table.insert,
  table.move,
}) do
  changers[changer] = true
end

for _, blind in ipairs({ assert, error, pcall, rawequal, select, setfenv, tostring, type, xpcall }) do
  effects[blind] = ignore
end

---Puts listeners in the order of `enum Event` in trace.c.
local function by_event(named)
  return { named.enter, named.get, named.set, named.length, named.get_cell, named.set_cell, named.call }
end

local function each_table(visit, ...)
  for index = 1, select("#", ...) do
    local argument = select(index, ...)
    if type(argument) == "table" then visit(argument) end
  end
end

listeners.statement = by_event({
  get = get,
  set = set,
  length = function(object) recording:read_all(object, LENGTH) end,
  get_cell = function(cell) recording:read(cell, VALUE) end,
  set_cell = function(cell) recording:write(cell, VALUE) end,
  enter = function(proto)
    local version = program.versions[proto]
    if version then places.own(recording.run, "calls")[version.identity] = true end
  end,
  call = function(callee, first, ...)
    if effects[callee] then
      if type(first) == "table" then effects[callee](first, ...) end
    else
      each_table(read_all, first, ...)
    end
  end,
})

local function depend_on_all(object) recording:depend(object, ALL) end

local function leak_all(object) recording:leak(object, ALL) end

local resume = coroutine.resume

local engine = {
  get = function(object, key) recording:depend(object, key) end,
  length = function(object) recording:depend(object, LENGTH) end,
  set = function(object, key) recording:leak(object, key) end,
  set_cell = function(cell) recording:leak(cell, VALUE) end,
  call = function(callee, first, key, ...)
    if callee == rawget then
      recording:depend(first, key)
    elseif type(first) == "table" and (callee == rawset or callee == setmetatable) then
      recording:leak(first, callee == rawset and key or METATABLE)
    elseif changers[callee] then
      each_table(leak_all, first, select(3, ...))
    elseif not effects[callee] then
      recording.has_leaked_unseen = recording.has_leaked_unseen or callee == resume
      each_table(depend_on_all, first, key, ...)
    end
  end,
}
listeners.engine = by_event(engine)

local function note_callback() recording.run.has_callbacks = true end

local function lend_all(object) recording:lend_all(object) end

local function lend_to_change(object) recording:lend_all(object, true) end

---During a first load there is nothing to undo.
listeners.first_callback = by_event({ enter = note_callback })
listeners.first_engine = by_event({ get = engine.get, length = engine.length, call = engine.call })

listeners.callback = by_event({
  enter = note_callback,
  get = function(object, key) recording:lend(object, key) end,
  set = function(object, key) recording:lend(object, key, true) end,
  length = lend_all,
  get_cell = function(cell) recording:lend(cell, VALUE) end,
  set_cell = function(cell) recording:lend(cell, VALUE, true) end,
  call = function(callee, first, key, ...)
    if callee == rawset and type(first) == "table" then
      recording:lend(first, key, true)
    elseif changers[callee] then
      each_table(lend_to_change, first, select(3, ...))
    else
      each_table(lend_all, first, key, ...)
    end
  end,
})

return listeners
