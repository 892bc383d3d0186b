---@meta _
-- Generated from Neap's source; edits here are lost.

---Runs jobs one after another, in the order in which they were added. One that fails or is cancelled
---makes way for the next. It stays active while it is empty, until it is closed or cancelled.
---@class neap.Queue: neap.Handle
---@field name string? For `neap.task.find` and `neap.task.cancel`. Several may share one.
---@field status neap.TaskStatus Read-only.
---@field count integer The jobs that are running or waiting for their turn. Read-only.
local Queue = {}

---Adds a job, which runs as a task with these arguments: at once, if the queue is idle.
---The task can be awaited or cancelled before its turn has come.
---@param job function
---@param ... any
---@return neap.Task
function Queue:add(job, ...) end

---Cancels the jobs that are waiting for their turn. The one that is running goes on.
function Queue:clear() end

---Takes no more jobs, and ends as "done" after the last one. Await the queue to wait for that.
function Queue:close() end
