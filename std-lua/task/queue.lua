-- Queues, which run their jobs one after another.

local backlog = require("task.backlog")
local chain = require("core.chain")
local check = require("core.check")
local failure = require("core.failure")
local names = require("task.names")
local runner = require("task.runner")
local scope = require("core.scope")

local queues = {}

local STATE = scope.STATE
-- JOBS has those that have not ended. STARTED is the one whose turn came last.
local JOBS, STARTED, IS_CLOSED, WORK = 6, 7, 8, 9

---Runs jobs one after another, in the order in which they were added. One that fails or is cancelled
---makes way for the next. It stays active while it is empty, until it is closed or cancelled.
---@class neap.Queue: neap.Handle
---@field name string? For `neap.task.find` and `neap.task.cancel`. Several may share one.
---@field status neap.TaskStatus Read-only.
---@field count integer The jobs that are running or waiting for their turn. Read-only.
---@field package [integer] any
local Queue = {}

---Adds a job, which runs as a task with these arguments: at once, if the queue is idle.
---The task can be awaited or cancelled before its turn has come.
---@param job function
---@param ... any
---@return neap.Task
function Queue:add(job, ...)
  if self[IS_CLOSED] then failure.raise("Queue:add: the queue has been closed") end
  local task = runner.new(self, job, ...)
  chain.add(self[JOBS], task)
  scope.defer(task, function()
    chain.remove(self[JOBS], task)
    self[WORK]()
  end)
  self[WORK]()
  return task
end

---Cancels the jobs that are waiting for their turn. The one that is running goes on.
function Queue:clear()
  local jobs, first = chain.list(self[JOBS]), nil
  for index = #jobs, 1, -1 do
    if jobs[index] ~= self[STARTED] then first = scope.finish(jobs[index], "cancelled", first) end
  end
  failure.rethrow(first)
end

---Takes no more jobs, and ends as "done" after the last one. Await the queue to wait for that.
function Queue:close()
  self[IS_CLOSED] = true
  self[WORK]()
end

local class = scope.handle_class("a queue", { stop = names.give_up }, Queue, {
  name = names.get,
  status = function(queue) return queue[STATE] end,
  count = function(queue) return queue[JOBS].count end,
}, { name = names.setter("Queue") })
check.define("neap.Queue", "a queue", function(value) return debug.getmetatable(value) == class end)

---@param options neap.FlowOptions
---@return neap.Queue
function queues.new(options)
  local jobs = chain.new()
  ---@type table
  local queue = setmetatable({ "running", false, false, false, false, jobs, false, false, false }, class)
  local function next_task()
    local task = jobs.oldest
    if not task or task == queue[STARTED] then return nil end
    queue[STARTED] = task
    if task[STATE] == "running" then return task end
    -- It was paused before its turn, so this only holds it.
    runner.wake(task)
  end
  local function end_if_over(first)
    if queue[IS_CLOSED] and jobs.count == 0 then return scope.finish(queue, "done", first) end
    return first
  end
  queue[WORK] = backlog(queue, next_task, end_if_over)
  names.set(scope.adopt(options.owner or scope.ambient, queue), options.name)
  queue[WORK]()
  return queue
end

return queues
