local check = require("core.check")
local events = require("core.events")
local failure = require("core.failure")
local graphs = require("task.graph")
local names = require("task.names")
local queues = require("task.queue")
local runner = require("task.runner")
local scope = require("core.scope")
local strict = require("core.strict")
local timers = require("core.timers")
local waits = require("task.waits")

---Functions that can wait. A wait runs on the clock of the task's scope, and a task that has been
---cancelled never comes back from one.
---@class neap.task
local task = {}

---Runs `body(...)` as a task: at once, up to its first wait. It lives until it returns or is cancelled.
---Inside a manager or a component, prefer `self:task`, which ends with it.
---@param body function
---@param ... any
---@return neap.Task
function task.run(body, ...) return (runner.run(scope.ambient, body, ...)) end

---The task that is running; nil outside one.
---@return neap.Task?
function task.current() return (runner.current()) end

---Waits for `seconds`, and at least until the next timers run. In the frame in which the task's last `wait` ended, they
---count from when that one was due, so a loop of waits does not drift.
---@param seconds neap.NonNegative
---@param options? neap.AfterOptions
function task.wait(seconds, options) runner.sleep_for(runner.enter("wait"), seconds, options) end

---Waits for `frames` frames, whatever the time scale is.
---@param frames neap.Frames
---@param options? neap.AfterOptions
function task.wait_frames(frames, options) -- luacheck: ignore options
  local waiting = runner.enter("wait_frames")
  timers.after_frames(waiting, frames, function() runner.wake(waiting) end)
  runner.sleep(waiting)
end

---Asks `predicate` now and then once a frame, until it holds, and returns what it gave.
---@param predicate fun(): any
---@param options? neap.WaitOptions
---@return any
---@return "timeout"? why
function task.wait_until(predicate, options) return waits.predicate(runner.enter("wait_until"), predicate, options) end

local check_event = check.checker("neap.task.wait_event", "event", "string")
local check_options = check.checker("neap.task.wait_event", "options", "neap.WaitOptions?")
local check_node

---Waits for an event of the game, `wait_event(event, options)`, or of a node, `wait_event(node, event, options)`.
---Returns `true` and the event's arguments, or `nil, "cancelled"` once the node is destroyed.
---@param ... any
---@return true? ok
---@return any ...
---@overload fun(event: string, options?: neap.WaitOptions): true?, ...
---@overload fun(node: neap.Node, event: string, options?: neap.WaitOptions): true?, ...
function task.wait_event(...)
  local source, event, options = events.game, ...
  if type(event) == "table" or type(options) == "string" then
    source, event, options = ...
    require("scene.node")
    check_node = check_node or check.checker("neap.task.wait_event", "node", "neap.AnyNode")
    check_node(source)
    source = source[0] and source
  end
  check_event(event)
  if options ~= nil then check_options(options) end
  return waits.event(runner.enter("wait_event"), source, event, options)
end

---Something to wait for: any handle, or a function. A function runs as a task that the wait owns: it is
---cancelled when the wait ends, and its error is raised from the wait. A handle is left as it is.
---@alias neap.Job neap.Handle|function

---@param title string
---@param waiting table
---@param job any
local function refuse_itself(title, waiting, job)
  if job == waiting then failure.raise("neap.task.%s: a task cannot wait for itself", title) end
end

---Waits until `job` has ended. Returns `true` and its results, or `nil` and why not: "cancelled",
---"failed" or "timeout".
---@param job neap.Job
---@param options? neap.WaitOptions
---@return true? ok
---@return any ...
function task.await(job, options)
  local waiting = runner.enter("await")
  refuse_itself("await", waiting, job)
  return waits.one(waiting, job, options)
end

---@param title string
---@param ... any
---@return table waiting, neap.Job[]
local function enter_with_jobs(title, ...)
  local waiting, jobs = runner.enter(title), { ... }
  for index = 1, select("#", ...) do
    local job = jobs[index]
    if not scope.handle_of(job) and not check.is_callable(job) then
      failure.raise("neap.task.%s: argument %d must be a handle or a function, not %s", title, index, strict.show(job))
    end
    refuse_itself(title, waiting, job)
  end
  return waiting, jobs
end

---Waits until all the jobs are done, and returns the first result of each, or `true` for one that has none.
---As soon as one ends in another way, it returns `nil` and why.
---@param ... neap.Job
---@return any ...
function task.all(...) return waits.all(enter_with_jobs("all", ...)) end

---Waits until one of the jobs is done, and returns its results, or `true` if it has none.
---If all end in another way, it returns `nil` and why the last one did.
---@param ... neap.Job
---@return any ...
function task.race(...)
  if select("#", ...) == 0 then failure.raise("neap.task.race: needs at least one handle or function") end
  return waits.race(enter_with_jobs("race", ...))
end

---Starts a graph of steps. Those with no prerequisites run at once, in alphabetical order.
---@param steps table<string, neap.GraphStep>
---@param options? neap.FlowOptions
---@return neap.Graph
function task.graph(steps, options) return (graphs.start(steps, options or {})) end

---Makes an empty queue of jobs.
---@param options? neap.FlowOptions
---@return neap.Queue
function task.queue(options) return (queues.new(options or {})) end

---The active task, graph or queue that has had this name the longest; nil if there is none.
---@param name string
---@return neap.Task|neap.Graph|neap.Queue|nil
function task.find(name) return (names.first(name)) end

---Cancels all tasks, graphs and queues that have this name, newest first, and returns how many there were.
---@param name string
---@return integer
function task.cancel(name)
  local handles, first = names.all(name), nil
  for index = #handles, 1, -1 do
    first = scope.finish(handles[index], "cancelled", first)
  end
  failure.rethrow(first)
  return #handles
end

return task
