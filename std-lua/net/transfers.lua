-- The handles of HTTP requests and patch jobs, and the step that ends them with what their threads report.

local frame = require("core.frame")
local native = require("native.http")
local runner = require("task.runner")
local scope = require("core.scope")

local transfers = {}

---What a handle stands for.
---@class Transfer
---@field start fun(): integer Queues the job, and gives its number.
---@field results fun(report: table): ... What follows `true` when the job has gone well.
---@field on_complete? function
---@field on_progress? fun(received: integer)
---@field stops_while_paused? boolean Its job is cancelled by a pause, and started again after it.

-- OUTCOME is there from the job's end, and the handle ends with it as soon as it is not paused.
local STATE, TRANSFER, JOB, OUTCOME = scope.STATE, 5, 6, 7
transfers.TRANSFER = TRANSFER

---@type table<integer, table>
local by_job = {}
---The handles that have an outcome, in the order in which they got it.
---@type table[]
local ready = {}

---Sees every report, also that of a job which was cancelled too late to stop it.
---@type fun(report: table)?
transfers.observer = nil

---@param handle table
local function start_job(handle)
  handle[JOB] = handle[TRANSFER].start()
  by_job[handle[JOB]] = handle
end

---@param handle table
local function stop_job(handle)
  if not handle[JOB] then return end
  native.cancel(handle[JOB])
  by_job[handle[JOB]], handle[JOB] = nil, false
end

---@type HandleBehaviour
local BEHAVIOUR = {
  stop = stop_job,
  retime = function(handle)
    if handle[OUTCOME] or not handle[TRANSFER].stops_while_paused then return end
    if not scope.rate_of(handle) then
      stop_job(handle)
    elseif not handle[JOB] then
      start_job(handle)
    end
  end,
  outcome = function(handle)
    if handle[STATE] == "cancelled" then return nil, "cancelled", "cancelled" end
    return unpack(handle[OUTCOME], 1, handle[OUTCOME].n)
  end,
}

---The metatable of a kind of transfer.
---@param title string
---@param getters? table<string, fun(handle: table): any>
---@return table
function transfers.class(title, getters) return scope.handle_class(title, BEHAVIOUR, {}, getters) end

---@param class table
---@param transfer Transfer
---@return any handle
function transfers.start(class, transfer)
  local handle = setmetatable({ "running", false, false, false, transfer, false, false }, class)
  start_job(handle)
  return scope.adopt(scope.ambient, handle)
end

---@param report table
local function receive(report)
  if transfers.observer then transfers.observer(report) end
  local handle = by_job[report.job]
  if not handle then return end
  local transfer = handle[TRANSFER]
  if report.received then return transfer.on_progress(report.received) end
  by_job[report.job], handle[JOB] = nil, false
  handle[OUTCOME] = report.cause and runner.pack(nil, report.message, report.cause)
    or runner.pack(true, transfer.results(report))
  ready[#ready + 1] = handle
end

---@param handle table
local function tell(handle)
  local on_complete = handle[TRANSFER].on_complete
  if on_complete then on_complete(unpack(handle[OUTCOME], 1, handle[OUTCOME].n)) end
end

local at = 1

frame.add("input", {
  begin = function() at = 1 end,
  run = function()
    if native.has_reports() then
      for _, report in ipairs(native.take_reports()) do
        receive(report)
      end
    end
    while ready[at] do
      local handle = ready[at]
      if scope.is_active(handle) and not runner.can_run(handle) then
        at = at + 1
      else
        table.remove(ready, at)
        if scope.is_active(handle) then scope.complete(handle, tell) end
      end
    end
  end,
})

return transfers
