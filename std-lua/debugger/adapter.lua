-- Answers the requests of the Debug Adapter Protocol, once host/devtools has let the client in.

local breakpoints = require("debugger.breakpoints")
local client = require("debugger.client")
local control = require("debugger.control")
local definitions = require("core.definitions")
local failure = require("core.failure")
local link = require("debugger.link")
local names = require("debugger.names")
local native = require("native.frame")
local replay = require("native.replay")
local stacks = require("debugger.stacks")
local system = require("native.system")
local values = require("debugger.values")

local adapter = {}

---By command. Each takes the arguments, gives the body of the response if it has one, and raises to refuse.
---@type table<string, fun(arguments: table): table?>
local requests = {}

---The frames that the client has seen during this stop, by id. An id is never used again.
---@type table<integer, debugger.Frame>
local frames, last_frame_id = {}, 0
local is_configured, is_new = false, true

---Leaves what the client has set up to the VM that follows a restart.
local function keep()
  link.keep({ habits = client.habits, breakpoints = breakpoints.all, stops_on_error = control.stops_on_error })
end

---Lets go of what was valid during a stop.
local function go_on()
  control.stop, frames = nil, {}
  values.forget()
end

local function join()
  failure.on_record = control.on_error
  stacks.follow_tasks(true)
end

local function leave()
  go_on()
  client.habits, control.step, control.stops_on_error, breakpoints.all.files = nil, nil, true, {}
  failure.on_record, is_configured = false, false
  stacks.follow_tasks(false)
  keep()
end

---@return debugger.Stop
local function stop() return control.stop or client.refuse("the game is running") end

---@param id any
---@return debugger.Frame
local function frame_of(id) return frames[id] or client.refuse("the game has gone on since that frame was seen") end

function requests.attach() keep() end

function requests.configurationDone() is_configured = true end

function requests.setBreakpoints(arguments)
  local body = breakpoints.set(arguments)
  keep()
  return body
end

function requests.setExceptionBreakpoints(arguments)
  control.stops_on_error = false
  for _, filter in ipairs(client.expect(arguments.filters or {}, "table", "filters")) do
    control.stops_on_error = control.stops_on_error or filter == "error"
  end
  keep()
end

function requests.exceptionInfo()
  local message = stop().message or client.refuse("the game has not stopped on an error")
  return { exceptionId = "error", description = message, breakMode = "unhandled" }
end

function requests.pause()
  if not control.stop then control.step = { kind = "pause" } end
end

function requests.continue()
  go_on()
  return { allThreadsContinued = true }
end

for command, kind in pairs({ next = "over", stepIn = "in", stepOut = "out" }) do
  requests[command] = function(arguments)
    control.take_step(kind, arguments.threadId)
    go_on()
  end
end

function requests.threads() return { threads = stacks.threads() } end

function requests.stackTrace(arguments)
  local game, listed = stop().frames, {}
  local all = arguments.threadId == stacks.GAME and game or stacks.of_task(arguments.threadId)
  local start = math.max(0, client.expect(arguments.startFrame or 0, "number", "startFrame"))
  local count = client.expect(arguments.levels or 0, "number", "levels")
  for index = start + 1, count > 0 and math.min(#all, start + count) or #all do
    local info = all[index].info
    local path = info.source:match("^@(.*)")
    last_frame_id = last_frame_id + 1
    frames[last_frame_id] = all[index]
    listed[#listed + 1] = {
      id = last_frame_id,
      name = all[index].name,
      source = path and client.source(path),
      line = path and client.line_out(info.currentline < 0 and info.linedefined or info.currentline) or 0,
      column = path and client.habits.first_column or 0,
    }
  end
  return { stackFrames = listed, totalFrames = #all }
end

function requests.scopes(arguments) return { scopes = values.scopes(frame_of(arguments.frameId)) } end

requests.variables = values.list

function requests.setVariable(arguments)
  local body = values.set(arguments)
  replay.add_change_by_hand(("had %s set in the debugger"):format(arguments.name))
  return body
end

function requests.evaluate(arguments)
  local frame = arguments.frameId and frame_of(arguments.frameId)
  local code = client.expect(arguments.expression, "string", "expression")
  -- Editors also evaluate for hovers and watches, at every stop. A plain name or field changes nothing.
  if arguments.context == "repl" and code:find("[^%w_.%s]") then
    replay.add_change_by_hand("ran code in the debugger's console")
  end
  local results = names.evaluate(code, frame)
  local body, texts = values.describe(results[1], frame), {}
  for index = 1, results.n do
    texts[index] = index == 1 and body.value or values.describe(results[index], frame).value
  end
  body.result, body.value = table.concat(texts, ", "), nil
  return body
end

---@param request? table Nil if the game is to end.
local function answer(request)
  if not request or request.command == "disconnect" then return leave() end
  local is_first = request.command == "attach" and not client.habits
  if is_first then
    client.meet(request)
    join()
  end
  local handle = client.habits and requests[request.command]
  ---@type boolean, any
  local is_ok, result = false, ("there is no request '%s'"):format(request.command)
  if handle then
    is_ok, result = pcall(handle, type(request.arguments) == "table" and request.arguments or {})
  end
  link.send({
    type = "response",
    request_seq = request.seq,
    command = request.command,
    success = is_ok,
    body = is_ok and result or nil,
    message = not is_ok and tostring(result) or nil,
  })
  if is_first then client.tell("initialized") end
  native.beat()
end

function control.answer_next() answer(link.receive(true)) end

---Takes over a client that was attached before a restart.
local function inherit()
  local kept = link.kept()
  if not kept or not kept.habits then return end
  client.habits, breakpoints.all, control.stops_on_error = kept.habits, kept.breakpoints, kept.stops_on_error
  breakpoints.follow_edits()
  join()
end

---So that a client that never stops asking cannot keep the next frame from starting.
local MOST_IN_A_FRAME = 100

---@param waits boolean
local function serve(waits)
  if is_new then inherit() end
  is_new = false
  -- A whole frame has run none of the game's code.
  if control.step and control.step.kind == "pause" then control.hold({ frames = {} }, { reason = "pause" }) end
  if waits then system.log("info", "waiting for a debugger to attach") end
  while waits and not is_configured do
    local request = link.receive(true)
    answer(request)
    if not request then return end
  end
  for _ = 1, MOST_IN_A_FRAME do
    local request = link.receive(false)
    if not request then break end
    answer(request)
  end
end

---The host calls this between frames, while a client is attached.
---@param waits boolean Whether to wait until a client has attached, and has set its breakpoints.
function adapter.serve(waits) control.apart(serve, waits) end

table.insert(definitions.after_reload, 1, function(first)
  if client.habits then control.apart(function()
    breakpoints.follow_edits()
    keep()
  end) end
  return first
end)

return adapter
