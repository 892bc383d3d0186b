-- When the game stops, and how it goes on.
--
-- Lines are followed only while there is a breakpoint or a step. Compiled code reports none, so the JIT is off for
-- that long. A stop is a loop that answers requests, entered from the hook or from the handler of an error.

local breakpoints = require("debugger.breakpoints")
local client = require("debugger.client")
local failure = require("core.failure")
local link = require("debugger.link")
local names = require("debugger.names")
local native = require("native.frame")
local runner = require("task.runner")
local settings = require("settings")
local stacks = require("debugger.stacks")
local system = require("native.system")

local control = {}

---@class debugger.Stop
---@field frames debugger.Frame[] Those of the game's thread.
---@field message? string Of the error that it is for.
---@field is_at_line? boolean Whether the hook has made it, so that its innermost frame can be the anchor.

---@class debugger.Step
---@field kind "in"|"over"|"out"|"task"|"pause"
---@field thread? thread The one that it stays with.
---@field task? table
---@field func? function That of the anchor.

---Nil while the game runs.
---@type debugger.Stop?
control.stop = nil
---@type debugger.Step?
control.step = nil
control.stops_on_error = true
---Waits for a request, and answers it.
---@type fun()
control.answer_next = nil

local by_file, has_stopped_jit, is_busy = {}, false, false

---Makes the hook and the JIT fit the breakpoints and the step.
function control.arrange()
  local lines
  lines, by_file = breakpoints.index()
  local is_following = lines[1] ~= nil or control.step ~= nil
  link.want(not control.step and lines or nil)
  if is_following and jit.status() then
    has_stopped_jit = true
    jit.off()
    jit.flush()
  elseif has_stopped_jit and not is_following then
    has_stopped_jit = false
    jit.on()
  end
  link.switch(is_following and not is_busy)
end

---Runs the debugger's own work in a coroutine, where nothing is followed or traced, and the watchdog can reach it.
---@param work function
---@param ... any
function control.apart(work, ...)
  local tracing, thread, arguments = package.loaded["reload.tracing"], coroutine.create(work), table.pack(...)
  is_busy = true
  link.switch(false)
  local recording = tracing and tracing.current and tracing.switch_to(nil)
  link.protect(function()
    -- LuaJIT runs no hook inside a hook, but an error that ends a coroutine makes it forget that it is in one.
    coroutine.resume(coroutine.create(error))
    local is_ok, problem = coroutine.resume(thread, unpack(arguments, 1, arguments.n))
    if not is_ok then system.log("error", "the debugger failed: " .. tostring(problem)) end
    -- This one makes it remember.
    error()
  end)
  is_busy = false
  control.arrange()
  if recording then tracing.switch_to(recording) end
end

---Holds the game until the client lets it go on. Call it from `apart`.
---@param stop debugger.Stop
---@param event table The body of the protocol's `stopped`.
function control.hold(stop, event)
  control.stop, control.step = stop, nil
  event.threadId, event.allThreadsStopped = stacks.GAME, true
  client.tell("stopped", event)
  while control.stop do
    control.answer_next()
  end
  native.beat()
end

---Lets the game go on for a step.
---@param kind "in"|"over"|"out"
---@param thread_id any
function control.take_step(kind, thread_id)
  local stop = control.stop or client.refuse("the game is running")
  if thread_id ~= stacks.GAME then
    local task, thread = stacks.task(thread_id)
    control.step = { kind = "task", thread = thread, task = task }
  elseif stop.is_at_line and kind ~= "in" then
    local frame = stop.frames[1]
    local task = frame.thread == failure.task_thread and runner.current() or nil
    control.step = { kind = kind, thread = frame.thread, task = task, func = frame.info.func }
  else
    control.step = { kind = "in" }
  end
  link.drop_anchor()
  control.stop = nil
end

---@param step debugger.Step
---@param is_return boolean
---@param standing debugger.Standing
---@param func function
---@return boolean
local function ends_here(step, is_return, standing, func)
  if step.kind == "pause" then return true end
  if step.kind == "in" then return not (is_return and standing == "same") end
  if coroutine.running() ~= step.thread then
    return coroutine.status(step.thread) == "dead" or step.task ~= nil and not runner.thread_of(step.task)
  end
  if step.kind == "task" or standing == "returned" then return true end
  -- A tail call takes its caller's place.
  return step.kind == "over" and standing == "same" and func == step.func and not is_return
end

---A condition that raises stops the game too, since one that is silently false would hide the mistake.
---@param breakpoint debugger.Breakpoint
---@param frame debugger.Frame
---@return boolean
local function holds(breakpoint, frame)
  if not breakpoint.condition then return true end
  local is_ok, results = pcall(names.evaluate, breakpoint.condition, frame)
  if not is_ok then
    client.tell("output", { category = "stderr", output = ("the breakpoint's condition failed: %s\n"):format(results) })
  end
  return not is_ok or results[1] and true or false
end

---@param here debugger.Breakpoint[]
---@param step? debugger.Step One that ends here.
local function arrive(here, step)
  local frames, hit = stacks.of_game(), {}
  for _, breakpoint in ipairs(here) do
    if holds(breakpoint, frames[1]) then hit[#hit + 1] = breakpoint.id end
  end
  local reason = hit[1] and "breakpoint" or step and (step.kind == "pause" and "pause" or "step")
  if reason then control.hold({ frames = frames, is_at_line = true }, { reason = reason, hitBreakpointIds = hit }) end
end

link.listen(function(line, is_return, standing)
  local info, step = debug.getinfo(2, "Sf"), control.step
  local here = not is_return and by_file[info.source] and by_file[info.source][line]
  if step and not ends_here(step, is_return, standing, info.func) then step = nil end
  if here or step then control.apart(arrive, here or {}, step) end
end)

---@param problem Failure
local function arrive_at_error(problem)
  local frames, is_caught = stacks.of_game()
  if is_caught or not frames[1] then return end
  local event = { reason = "exception", description = "Error", text = problem.message }
  control.hold({ frames = frames, message = problem.message }, event)
end

---For `failure.on_record`.
---@param problem Failure
function control.on_error(problem)
  if control.stops_on_error and not is_busy then control.apart(arrive_at_error, problem) end
end

if settings.watching then
  -- The tracer takes the hook only if that is free.
  local internals = require("reload.internals")
  local set_tracer = internals.set_tracer
  internals.set_tracer = function(tracer)
    local was_on = link.switch(false)
    set_tracer(tracer)
    link.switch(was_on)
  end
end

return control
