-- Tasks: starting, resuming and ending their coroutines.
--
-- A waiting task is in no list. What it waits for is a handle that it owns, whose callback wakes it,
-- so cancelling or pausing the task does the same to the wait. Tasks that are woken by another's end
-- take their turns in a loop, which lets a chain of tasks that await each other be of any length.

local check = require("core.check")
local clock = require("core.clock")
local failure = require("core.failure")
local names = require("task.names")
local scope = require("core.scope")
local settings = require("settings")
local timers = require("core.timers")

local create, resume, running, yield = coroutine.create, coroutine.resume, coroutine.running, coroutine.yield

local runner = {}

local STATE, OWNER = scope.STATE, scope.OWNER
-- VALUES holds the arguments until the task starts, and its results or its failure once it has ended.
-- A task that IS_PART of a wait leaves its failure to the task that is waiting.
-- LAST_TIMER is that of its last wait for seconds, which ended in the frame LAST_FRAME.
local THREAD, VALUES, IS_PART, LAST_TIMER, LAST_FRAME = 6, 7, 8, 9, 10

local NOTHING = { n = 0 }

---@param ... any
---@return table
local function pack(...) return select("#", ...) == 0 and NOTHING or { n = select("#", ...), ... } end
runner.pack = pack

---The task whose code is running, and how deep in callbacks that code is.
---@type table|false, integer
local current, current_depth = false, 0

-- The tasks that are due a turn. Each running `take_turns` has the part above the last.
local due, due_count, is_ending = {}, 0, false

---The scope, if any, that a handle belongs to through other handles.
---@param handle table
---@return table|false
local function scope_of(handle)
  local owner = handle[OWNER]
  while owner and scope.is_handle(owner) do
    owner = owner[OWNER]
  end
  return owner
end

---Whether a handle may run game code now: it is not paused, and nothing above it has begun to end.
---@param handle table
---@return boolean
function runner.can_run(handle)
  if not scope.rate_of(handle) then return false end
  local owner = scope_of(handle)
  return not owner or debug.getmetatable(owner).__scope.is_open(owner) and true
end

---Raises the failure of a coroutine that has just stopped, or gives its results if it has returned.
---@param thread thread
---@param ok boolean
---@param ... any
---@return table?
local function results_of(thread, ok, ...)
  if ok then return coroutine.status(thread) == "dead" and pack(...) or nil end
  failure.rethrow(... == "not enough memory" and failure.of(...) or failure.record(..., thread))
end

---Runs a task up to its next wait. It leaves VALUES false unless the task has returned.
---@param task table
local function go_on(task)
  local thread, arguments = task[THREAD], task[VALUES] or NOTHING
  task[VALUES], current, current_depth, failure.task_thread = false, task, failure.depth, thread
  task[VALUES] = results_of(thread, resume(thread, unpack(arguments, 1, arguments.n))) or false
end

---@param task table
---@param first Failure?
---@return Failure?
local function take_turn(task, first)
  local outer, outer_depth, outer_thread = current, current_depth, failure.task_thread
  local problem = failure.attempt(nil, scope_of(task), go_on, task)
  current, current_depth, failure.task_thread = outer, outer_depth, outer_thread
  if not scope.is_active(task) then return failure.first(first, problem) end
  if problem then
    task[VALUES], problem.has_ended_task = problem, true
    if not task[IS_PART] then first = failure.first(first, problem) end
  elseif not task[VALUES] then
    return first
  end
  is_ending = true
  first = scope.finish(task, problem and "failed" or "done", first)
  is_ending = false
  return first
end

---Lets a task go on with the first timers after it can run again.
---@param task table
local function hold(task)
  timers.after_frames(task, 0, function() runner.wake(task) end)
end

---Runs the tasks that are due above `base`, and those that their ends wake.
---@param base integer
---@param first Failure?
---@return Failure?
local function take_turns(base, first)
  local at = base
  while at < due_count do
    at = at + 1
    local task = due[at]
    due[at] = false
    if runner.can_run(task) then
      first = take_turn(task, first)
    elseif scope.is_active(task) then
      hold(task)
    end
  end
  due_count = base
  return first
end

---Ends a task's wait, or starts a new task, as soon as it can run. Raises the first failure.
---@param task table
function runner.wake(task)
  due_count = due_count + 1
  due[due_count] = task
  if not is_ending then failure.rethrow(take_turns(due_count - 1)) end
end

---Runs a new task up to its first wait, even if its owner is paused.
---@param task table
---@param first? Failure
---@return Failure?
function runner.start(task, first)
  if not scope.is_active(task) then return first end
  local was_ending, base = is_ending, due_count
  is_ending = false
  first = take_turns(base, take_turn(task, first))
  is_ending = was_ending
  return first
end

---@param task table
---@param first Failure?
---@return Failure?
local function stop(task, first)
  names.give_up(task)
  task[THREAD] = false
  if task[STATE] == "cancelled" then task[VALUES] = false end
  if is_ending then return first end
  -- So that the task's own clean-ups run before those who await it.
  local base = due_count
  is_ending = true
  first = scope.close(task, first)
  is_ending = false
  return take_turns(base, first)
end

---How a task, a graph or a queue is doing. The last three are how it ended.
---@alias neap.TaskStatus "running"|"paused"|"done"|"cancelled"|"failed"

---A function that can wait. Awaiting it gives `true` and what the function returned.
---@class neap.Task: neap.Handle
---@field name string? For `neap.task.find` and `neap.task.cancel`. Several may share one.
---@field status neap.TaskStatus Read-only.
local Task = {}

---Makes a handle, node, pool or asset end with this task, or calls a function then, however it ends. Returns `thing`.
---@generic T
---@param thing T
---@return T
function Task:own(thing)
  scope.own(self, thing)
  return thing
end

---@param task table
---@return any ...
local function outcome(task)
  local values = task[VALUES]
  if task[STATE] == "done" then return true, unpack(values, 1, values.n) end
  if task[STATE] == "failed" then return nil, "failed", values.message end
  return nil, "cancelled"
end

local class = scope.handle_class(
  "a task",
  { stop = stop, outcome = outcome },
  Task,
  { name = names.get, status = function(task) return task[STATE] end },
  { name = names.setter("Task") }
)
check.define("neap.Task", "a task", function(value) return debug.getmetatable(value) == class end)

---The debugger's, to hear of each new task.
---@type fun(task: table)|false
runner.on_new = false

---The coroutine of a task that has not ended. False for any other table.
---@param value table
---@return thread|false
function runner.thread_of(value) return debug.getmetatable(value) == class and value[THREAD] end

---@param is_ok boolean
---@param ... any
---@return any ...
local function pass_on(is_ok, ...)
  if not is_ok then failure.rethrow(failure.of(...)) end
  return ...
end

---A coroutine that an error has ended has lost its innermost line and the names of its locals, which a debugger shows.
---@param body function
---@return function
local function caught_inside(body)
  return function(...) return pass_on(xpcall(body, failure.capture, ...)) end
end

---Makes a task that has not started.
---@param owner table|false
---@param body function
---@param ... any
---@return neap.Task
function runner.new(owner, body, ...)
  if settings.debuggable then body = caught_inside(body) end
  local thread = create(type(body) == "function" and body or function(...) return body(...) end)
  local task = setmetatable({ "running", false, false, false, false, thread, pack(...), false, false, 0 }, class)
  if runner.on_new then runner.on_new(task) end
  return (scope.adopt(owner, task))
end

---Makes a task whose failure `runner.failure_of` gives, and which nobody else reports.
---@param owner table
---@param body function
---@return neap.Task
function runner.new_part(owner, body)
  local task = runner.new(owner, body)
  task[IS_PART] = true
  return task
end

---@param task table From `new_part`.
---@return Failure?
function runner.failure_of(task) return task[STATE] == "failed" and task[VALUES] or nil end

---@param owner table|false
---@param body function
---@param ... any
---@return neap.Task
function runner.run(owner, body, ...)
  local task = runner.new(owner, body, ...)
  failure.rethrow(runner.start(task))
  return task
end

---The task that the running code belongs to. A callback that a task sets off belongs to none.
---@return neap.Task?
function runner.current() return failure.depth == current_depth and current or nil end

---Gives the task that is about to wait, or raises if the running code cannot. A task that has ended stops here.
---@param title string
---@return table
function runner.enter(title)
  if not current then
    failure.raise("neap.task.%s: only a task can wait; start one with self:task or neap.task.run", title)
  elseif failure.depth ~= current_depth then
    failure.raise("neap.task.%s: a hook or callback cannot wait, even if a task set it off; start a task in it", title)
  elseif running() ~= failure.task_thread then
    failure.raise("neap.task.%s: a task cannot wait inside a coroutine of its own", title)
  elseif not coroutine.isyieldable() then ---@diagnostic disable-line: deprecated
    failure.raise("neap.task.%s: a task cannot wait inside a built-in function, such as table.sort", title)
  end
  local task = current --[[@as table]]
  if not scope.is_active(task) then runner.sleep(task) end
  return task
end

---Suspends the running task until `runner.wake`.
---@param task table
function runner.sleep(task)
  yield()
  if current ~= task then failure.raise("a task's coroutine cannot be resumed by hand") end
end

---Suspends the running task for some time. A wait ends with a frame, and so late; the next one in that frame is shorter
---by as much, though never by more than its own length, so that no debt piles up.
---@param task table
---@param seconds number
---@param options? neap.AfterOptions
function runner.sleep_for(task, seconds, options)
  local previous = task[LAST_FRAME] == clock.frame and task[LAST_TIMER]
  timers.after(task, seconds, function(timer)
    task[LAST_TIMER], task[LAST_FRAME] = timer, clock.frame
    runner.wake(task)
  end, options, previous)
  runner.sleep(task)
end

---Stands the running task still if it has been paused, and stops it if it has ended.
---@param task table
function runner.sleep_if_held(task)
  if runner.can_run(task) then return end
  if scope.is_active(task) then hold(task) end
  runner.sleep(task)
end

return runner
