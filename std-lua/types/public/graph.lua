---@meta _
-- Generated from Neap's source; edits here are lost.

---"skipped" means that a step it depends on failed or was cancelled.
---@alias neap.StepStatus "waiting"|"running"|"done"|"failed"|"cancelled"|"skipped"

---Steps that run side by side, each as soon as those that it comes after are done. It ends once no
---step can run any more, and is "done" only if all are. Awaiting it gives `true` and `results`.
---@class neap.Graph: neap.Handle
---@field name string? For `neap.task.find` and `neap.task.cancel`. Several may share one.
---@field status neap.TaskStatus Read-only.
---@field progress number The share of its steps that are done, from 0 to 1. Read-only.
---@field results table<string, any> What each step that is done returned, by name. Read-only.
local Graph = {}

---How one step is doing.
---@param step string
---@return neap.StepStatus
function Graph:step_status(step) end

---Cancels one step, unless it has ended, and skips all that depends on it. The other steps go on.
---@param step string
function Graph:cancel_step(step) end
