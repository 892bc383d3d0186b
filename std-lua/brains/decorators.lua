-- The nodes that have one child. See `brains.compile`. The local functions are templates, and use no upvalues.

local copy = require("brains.roster").copy

---@type table<string, Builder>
local decorators = {}

---@return Tick
local function mapped(child, on_success, on_failure)
  return function(self, index, dt)
    local status = child(self, index, dt)
    return status == "success" and on_success or status == "failure" and on_failure or status
  end
end

for name, results in pairs({
  invert = { "failure", "success" },
  succeed = { "success", "success" },
  fail = { "failure", "failure" },
}) do
  decorators[name] = function(node, program, make_way)
    return copy(mapped)(program:build(node.child, make_way), results[1], results[2])
  end
end

---Runs the child again, on the next tick, each time that it gives `again`.
---@return Tick
local function repeated(child, rounds, again, count, otherwise)
  return function(self, index, dt)
    local status = child(self, index, dt)
    if status == "running" then return status end
    local done = (rounds[index] or 0) + 1
    rounds[index] = status == again and done < count and done
    return rounds[index] and "running" or status == again and again or otherwise
  end
end

for name, results in pairs({
  repeat_times = { "success", "failure" },
  retry = { "failure", "success" },
  until_success = { "failure", "success" },
  until_failure = { "success", "success" },
}) do
  decorators[name] = function(node, program, make_way)
    local child = program:build(node.child, make_way)
    return copy(repeated)(child, program:column(), results[1], node.count or math.huge, results[2])
  end
end

---@return Tick
local function cooldown(child, ready_times, times, deadline_of)
  return function(self, index, dt)
    local ready = ready_times[index]
    if ready and times[index] < ready then return "failure" end
    local status = child(self, index, dt)
    if status == "success" then ready_times[index] = deadline_of(self, index) or false end
    return status
  end
end

function decorators.cooldown(node, program, make_way)
  return copy(cooldown)(program:build(node.child, make_way), program:column(false), program:timing(node))
end

---@return Tick
local function delay(child, deadlines, times, deadline_of)
  return function(self, index, dt)
    local deadline = deadlines[index] or deadline_of(self, index)
    local status = deadline and times[index] >= deadline and child(self, index, dt) or "running"
    deadlines[index] = status == "running" and deadline or false
    return status
  end
end

function decorators.delay(node, program, make_way)
  return copy(delay)(program:build(node.child, make_way), program:column(), program:timing(node))
end

---@return Tick
local function time_limit(child, halt, deadlines, times, deadline_of)
  return function(self, index, dt)
    local deadline, status = deadlines[index] or deadline_of(self, index), "failure"
    if not deadline then return "running" end
    if times[index] < deadline then
      status = child(self, index, dt)
    else
      halt(index)
    end
    deadlines[index] = status == "running" and deadline
    return status
  end
end

function decorators.time_limit(node, program, make_way)
  local child, halt = program:build(node.child, make_way)
  return copy(time_limit)(child, halt, program:column(), program:timing(node))
end

---Asks `admits` each time that the child would start.
---@return Tick
local function gate(child, is_running, admits)
  return function(self, index, dt)
    if not is_running[index] and not admits(index) then return "failure" end
    local status = child(self, index, dt)
    is_running[index] = status == "running"
    return status
  end
end

function decorators.run_limit(node, program, make_way)
  local runs, count = program:column(false), node.count
  return copy(gate)(program:build(node.child, make_way), program:column(), function(index)
    local started = runs[index] or 0
    if started < count then runs[index] = started + 1 end
    return started < count
  end)
end

function decorators.chance(node, program, make_way)
  local probability = node.probability
  local function admits() return math.random() < probability end
  return copy(gate)(program:build(node.child, make_way), program:column(), admits)
end

---@return Tick
local function guarded(test, child, halt, is_running)
  return function(self, index, dt)
    local status = test(self, index, dt)
    if status == "success" then
      status = child(self, index, dt)
      is_running[index] = status == "running"
    elseif status == "failure" and is_running[index] then
      is_running[index] = false
      halt(index)
    end
    return status
  end
end

function decorators.guard(node, program, make_way)
  local test = program:build(node.guard)
  local child, halt = program:build(node.child, make_way)
  return copy(guarded)(test, child, halt, program:column())
end

return decorators
