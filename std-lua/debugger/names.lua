-- The names that a frame can see, and running code among them.

local client = require("debugger.client")
local modules = require("core.modules")
local native = require("native.frame")

local names = {}

---@class debugger.Name
---@field name string
---@field value any
---@field set fun(value: any)

---@param frame debugger.Frame
---@return debugger.Name[]
function names.locals(frame)
  local list = {}
  for index = 1, math.huge do
    local name, value = debug.getlocal(frame.thread, frame.level, index)
    if not name then break end
    local function set(new) debug.setlocal(frame.thread, frame.level, index, new) end
    if name:sub(1, 1) ~= "(" then list[#list + 1] = { name = name, value = value, set = set } end
  end
  return list
end

---@param frame debugger.Frame
---@return debugger.Name[]
function names.upvalues(frame)
  local list = {}
  for index = 1, math.huge do
    local name, value = debug.getupvalue(frame.info.func, index)
    if not name then break end
    local function set(new)
      debug.setupvalue(frame.info.func, index, new)
      -- Compiled code takes an upvalue that no code assigns for a constant.
      jit.flush()
    end
    list[index] = { name = name, value = value, set = set }
  end
  return list
end

---The top-level locals of the frame's file, which outlive its main chunk only while files are watched.
---@param frame debugger.Frame
---@return debugger.Name[]
function names.of_file(frame)
  local list, scripts, program = {}, package.loaded["reload.scripts"], nil
  for _, script in ipairs(scripts and scripts.all or {}) do
    if "@" .. script.path == frame.info.source then program = script.program end
  end
  if not program then return list end
  local internals = require("reload.internals")
  for _, statement in ipairs(program.statements) do
    if statement.line >= frame.info.currentline then break end
    for index = statement.first_local, statement.last_local do
      local function set(new)
        internals.set_cell(program.cells[index], new)
        jit.flush()
      end
      list[#list + 1] = { name = program.names[index], value = internals.get_cell(program.cells[index]), set = set }
    end
  end
  return list
end

---@param frame debugger.Frame
---@return table
function names.varargs(frame)
  local values = { n = 0 }
  while debug.getlocal(frame.thread, frame.level, -values.n - 1) do
    values.n = values.n + 1
    values[values.n] = select(2, debug.getlocal(frame.thread, frame.level, -values.n))
  end
  return values
end

---@param frame? debugger.Frame
---@return table
function names.globals(frame) return frame and getfenv(frame.info.func) or modules.environment end

---Calls what may run the game's code, with a fresh watchdog's clock. It fails the request if that raises or yields.
---@param body function
---@param ... any
---@return table results With their count as `n`.
function names.run(body, ...)
  local thread = coroutine.create(body)
  native.beat()
  local results = table.pack(coroutine.resume(thread, ...))
  native.beat()
  if not results[1] then
    local message = results[2]
    client.refuse("%s", type(message) == "string" and message or require("core.locals").preview(message))
  end
  if coroutine.status(thread) ~= "dead" then client.refuse("code that the debugger runs cannot yield") end
  return table.pack(unpack(results, 2, results.n))
end

---Runs an expression or statements as if they stood on the frame's line, or with no frame among the globals.
---@param code string
---@param frame? debugger.Frame
---@return table results With their count as `n`.
function names.evaluate(code, frame)
  local visible, globals, is_running = {}, names.globals(frame), true
  for _, list in ipairs(frame and { names.of_file(frame), names.upvalues(frame), names.locals(frame) } or {}) do
    for _, entry in ipairs(list) do
      visible[entry.name] = entry
    end
  end
  local environment = setmetatable({}, {
    __metatable = false,
    __index = function(_, name)
      if visible[name] then return visible[name].value end
      return globals[name]
    end,
    __newindex = function(_, name, value)
      local entry = visible[name]
      if not entry then
        globals[name] = value
        return
      end
      entry.value = value
      -- A function that the code has made may run when the frame is gone.
      if is_running then entry.set(value) end
    end,
  })
  local chunk, problem = load("return " .. code, "=console", "t", environment)
  if not chunk then
    chunk, problem = load(code, "=console", "t", environment)
  end
  if not chunk then client.refuse("%s", problem) end
  local varargs = frame and names.varargs(frame) or { n = 0 }
  local is_ok, results = pcall(names.run, chunk, unpack(varargs, 1, varargs.n))
  is_running = false
  if not is_ok then error(results, 0) end
  return results
end

return names
