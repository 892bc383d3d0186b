-- Starting the tasks of a graph or a queue. One that ends at once makes the next one due, so they
-- are started in a loop, and never from inside each other.

local failure = require("core.failure")
local runner = require("task.runner")
local scope = require("core.scope")
local timers = require("core.timers")

---A function that starts all that is due, and raises the first failure. While `handle` is paused, it
---does so afterwards. Calling it from inside itself is safe.
---@param handle table The graph or queue.
---@param next_task fun(): table? Gives a task to start. It is asked again after each.
---@param on_idle fun(first: Failure?): Failure? Called when nothing more is due.
---@return fun()
return function(handle, next_task, on_idle)
  local is_busy, is_new = false, true
  local work
  local function work_again()
    is_busy = false
    work()
  end
  function work()
    if is_busy then return end
    is_busy = true
    local first
    -- Like a task, it runs at once even if its owner is paused.
    while runner.can_run(handle) or is_new and handle[scope.STATE] == "running" do
      local task = next_task()
      if not task then
        is_busy, is_new = false, false
        return failure.rethrow(on_idle(first))
      end
      first = runner.start(task, first)
    end
    is_new = false
    if scope.is_active(handle) then timers.after_frames(handle, 0, work_again) end
    failure.rethrow(first)
  end
  return work
end
