-- The waits that can end in more than one way.
--
-- Such a wait is a handle of its task. It owns its time-out, its subscriptions and the functions
-- that it started, so settling it ends them all.

local events = require("core.events")
local failure = require("core.failure")
local runner = require("task.runner")
local scope = require("core.scope")
local timers = require("core.timers")

local waits = {}

---@class neap.WaitOptions
---@field timeout? neap.NonNegative Gives up after this many seconds, with `nil, "timeout"`.
---@field unscaled? boolean The time-out ignores time scales, but not pauses.

local TASK, VALUES, PROBLEM, IS_ASLEEP = 5, 6, 7, 8

local Wait = scope.handle_class("a wait", {})

---Ends a wait with what it returns, unless it has ended.
---@param wait table
---@param ... any
local function settle(wait, ...)
  if not scope.is_active(wait) then return end
  wait[VALUES] = runner.pack(...)
  local first = scope.finish(wait, "done")
  if wait[IS_ASLEEP] then first = failure.attempt(first, nil, runner.wake, wait[TASK]) end
  failure.rethrow(first)
end

---Ends a wait by raising a failure in its task.
---@param wait table
---@param problem Failure
local function fail(wait, problem)
  wait[PROBLEM] = problem
  settle(wait)
end

---@param task table
---@param options? neap.WaitOptions
---@return table
local function begin(task, options)
  local wait = scope.adopt(task, setmetatable({ "running", false, false, false, task, false, false, false }, Wait))
  if options and options.timeout then
    timers.after(wait, options.timeout, function() settle(wait, nil, "timeout") end, options --[[@as table]])
  end
  return wait
end

---Sleeps until the wait is settled, and gives its values.
---@param wait table
---@return any ...
local function result(wait)
  if wait[VALUES] then
    runner.sleep_if_held(wait[TASK])
  else
    wait[IS_ASLEEP] = true
    runner.sleep(wait[TASK])
  end
  failure.rethrow(wait[PROBLEM] or nil)
  return unpack(wait[VALUES], 1, wait[VALUES].n)
end

---@param task table
---@param predicate fun(): any
---@param options? neap.WaitOptions
---@return any ...
function waits.predicate(task, predicate, options)
  local wait = begin(task, options)
  local function ask()
    local value = predicate()
    if value then wait[VALUES] = { n = 1, value } end
  end
  local function holds()
    wait[PROBLEM] = failure.attempt(nil, nil, ask) or false
    return wait[PROBLEM] or wait[VALUES]
  end
  local function go_on() settle(wait, wait[VALUES] and wait[VALUES][1]) end
  if holds() then
    go_on()
  else
    timers.when(wait, holds, go_on)
  end
  return result(wait)
end

---@param task table
---@param source table|false `events.game`, a node, or false for a node that is gone.
---@param event string
---@param options? neap.WaitOptions
---@return any ...
function waits.event(task, source, event, options)
  local wait = begin(task, options)
  local function give_up() settle(wait, nil, "cancelled") end
  if source then
    scope.defer(events.on(wait, source, event, function(...) settle(wait, true, ...) end), give_up)
  else
    give_up()
  end
  return result(wait)
end

---Starts `job` if it is a function, and calls `on_end` with its outcome unless the wait is over by then.
---@param wait table
---@param job function|table
---@param on_end fun(ok: true?, ...: any)
local function follow(wait, job, on_end)
  local is_part = not scope.handle_of(job)
  local handle = scope.handle_of(job) or runner.new_part(wait, job --[[@as function]])
  local function report()
    if not scope.is_active(wait) then return end
    local problem = is_part and runner.failure_of(handle)
    if problem then
      fail(wait, problem)
    else
      on_end(scope.outcome(handle))
    end
  end
  if scope.is_active(handle) then
    -- Nothing emits this. A source's subscriptions end with it, oldest first, which is the order of waking.
    scope.defer(events.on(wait, handle, "end", report), report)
  else
    report()
  end
  local first = is_part and runner.start(handle)
  if first then failure.rethrow(scope.finish(wait, "cancelled", first)) end
end

---@param task table
---@param job function|table
---@param options? neap.WaitOptions
---@return any ...
function waits.one(task, job, options)
  local wait = begin(task, options)
  follow(wait, job, function(...) settle(wait, ...) end)
  return result(wait)
end

---What `all` and `race` give for a job that is done: its results, or true if it has none.
---@param ... any
---@return any ...
local function or_true(...)
  if select("#", ...) == 0 then return true end
  return ...
end

---@param task table
---@param jobs (function|table)[]
---@return any ...
function waits.all(task, jobs)
  local wait, values, left = begin(task), {}, #jobs
  if left == 0 then settle(wait) end
  for index, job in ipairs(jobs) do
    if not scope.is_active(wait) then break end
    follow(wait, job, function(ok, ...)
      if not ok then return settle(wait, nil, ...) end
      values[index], left = or_true(...), left - 1
      if left == 0 then settle(wait, unpack(values, 1, #jobs)) end
    end)
  end
  return result(wait)
end

---@param task table
---@param jobs (function|table)[]
---@return any ...
function waits.race(task, jobs)
  local wait, left = begin(task), #jobs
  local function on_end(ok, ...)
    left = left - 1
    if ok then
      settle(wait, or_true(...))
    elseif left == 0 then
      settle(wait, nil, ...)
    end
  end
  for _, job in ipairs(jobs) do
    if scope.is_active(wait) then follow(wait, job, on_end) end
  end
  return result(wait)
end

return waits
