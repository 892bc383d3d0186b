---@meta _
-- Generated from Neap's source; edits here are lost.

---Something to wait for: any handle, or a function. A function runs as a task that the wait owns: it is
---cancelled when the wait ends, and its error is raised from the wait. A handle is left as it is.
---@alias neap.Job neap.Handle|function

---@class neap.FlowOptions
---@field name string? For `neap.task.find` and `neap.task.cancel`.
---@field owner neap.Scope? It ends with this scope, and runs on its clock.

---@class neap.GraphStep
---@field run fun(results: table<string, any>): any, any A task. It fails by raising, or by returning `nil, message`.
---@field after string[]? The steps that must be done first. `run` gets what each returned, by name.

---A function that can wait. Awaiting it gives `true` and what the function returned.
---@class neap.Task: neap.Handle
---@field name string? For `neap.task.find` and `neap.task.cancel`. Several may share one.
---@field status neap.TaskStatus Read-only.
local Task = {}

---Makes a handle, node, pool or asset end with this task, or calls a function then, however it ends. Returns `thing`.
---@generic T
---@param thing T
---@return T
function Task:own(thing) end

---@class neap.WaitOptions
---@field timeout neap.NonNegative? Gives up after this many seconds, with `nil, "timeout"`.
---@field unscaled boolean? The time-out ignores time scales, but not pauses.

---Functions that can wait. A wait runs on the clock of the task's scope, and a task that has been
---cancelled never comes back from one.
---@class neap.task
neap.task = {}

---Runs `body(...)` as a task: at once, up to its first wait. It lives until it returns or is cancelled.
---Inside a manager or a component, prefer `self:task`, which ends with it.
---@param body function
---@param ... any
---@return neap.Task
function neap.task.run(body, ...) end

---The task that is running; nil outside one.
---@return neap.Task?
function neap.task.current() end

---Waits for `seconds`, and at least until the next timers run. In the frame in which the task's last `wait` ended, they
---count from when that one was due, so a loop of waits does not drift.
---@param seconds neap.NonNegative
---@param options neap.AfterOptions?
function neap.task.wait(seconds, options) end

---Waits for `frames` frames, whatever the time scale is.
---@param frames neap.Frames
---@param options neap.AfterOptions?
function neap.task.wait_frames(frames, options) end

---Asks `predicate` now and then once a frame, until it holds, and returns what it gave.
---@param predicate fun(): any
---@param options neap.WaitOptions?
---@return any
---@return "timeout"? why
function neap.task.wait_until(predicate, options) end

---Waits for an event of the game, `wait_event(event, options)`, or of a node, `wait_event(node, event, options)`.
---Returns `true` and the event's arguments, or `nil, "cancelled"` once the node is destroyed.
---@overload fun(event: string, options?: neap.WaitOptions): true?, ...
---@overload fun(node: neap.Node, event: string, options?: neap.WaitOptions): true?, ...
---@param ... any
---@return true? ok
---@return any ...
function neap.task.wait_event(...) end

---Waits until `job` has ended. Returns `true` and its results, or `nil` and why not: "cancelled",
---"failed" or "timeout".
---@param job neap.Job
---@param options neap.WaitOptions?
---@return true? ok
---@return any ...
function neap.task.await(job, options) end

---Waits until all the jobs are done, and returns the first result of each, or `true` for one that has none.
---As soon as one ends in another way, it returns `nil` and why.
---@param ... neap.Job
---@return any ...
function neap.task.all(...) end

---Waits until one of the jobs is done, and returns its results, or `true` if it has none.
---If all end in another way, it returns `nil` and why the last one did.
---@param ... neap.Job
---@return any ...
function neap.task.race(...) end

---Starts a graph of steps. Those with no prerequisites run at once, in alphabetical order.
---@param steps table<string, neap.GraphStep>
---@param options neap.FlowOptions?
---@return neap.Graph
function neap.task.graph(steps, options) end

---Makes an empty queue of jobs.
---@param options neap.FlowOptions?
---@return neap.Queue
function neap.task.queue(options) end

---The active task, graph or queue that has had this name the longest; nil if there is none.
---@param name string
---@return neap.Task|neap.Graph|neap.Queue|nil
function neap.task.find(name) end

---Cancels all tasks, graphs and queues that have this name, newest first, and returns how many there were.
---@param name string
---@return integer
function neap.task.cancel(name) end
