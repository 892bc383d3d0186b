-- Graphs of steps, each of which starts once its prerequisites are done.

local backlog = require("task.backlog")
local check = require("core.check")
local failure = require("core.failure")
local names = require("task.names")
local runner = require("task.runner")
local scope = require("core.scope")
local strict = require("core.strict")

local graphs = {}

---@class neap.GraphStep
---@field run fun(results: table<string, any>): any, any A task. It fails by raising, or by returning `nil, message`.
---@field after? string[] The steps that must be done first. `run` gets what each returned, by name.

---@class neap.FlowOptions
---@field name? string For `neap.task.find` and `neap.task.cancel`.
---@field owner? neap.Scope It ends with this scope, and runs on its clock.

---"skipped" means that a step it depends on failed or was cancelled.
---@alias neap.StepStatus "waiting"|"running"|"done"|"failed"|"cancelled"|"skipped"

---@class GraphStep
---@field name string
---@field run function
---@field after string[]
---@field followers GraphStep[]
---@field blockers integer How many of its prerequisites are not done.
---@field status neap.StepStatus
---@field task? table

---@class Plan
---@field steps table<string, GraphStep>
---@field count integer
---@field done_count integer
---@field open_count integer Steps that are waiting or running.
---@field ready GraphStep[] In the order in which they became so.
---@field taken integer How many of those have had their turn.
---@field results table<string, any>
---@field why? string The first step that failed, and how.
---@field work fun()

local STATE, PLAN = scope.STATE, 6

---A message lists no more of a cycle than this.
local MOST_NAMED = 20

---@param steps table<string, GraphStep>
---@param sorted GraphStep[]
local function refuse_cycles(steps, sorted)
  local blockers, free = {}, {}
  for _, step in ipairs(sorted) do
    blockers[step] = step.blockers
    if step.blockers == 0 then free[#free + 1] = step end
  end
  for _, step in ipairs(free) do
    for _, follower in ipairs(step.followers) do
      blockers[follower] = blockers[follower] - 1
      if blockers[follower] == 0 then free[#free + 1] = follower end
    end
  end
  if #free == #sorted then return end
  -- Each step that is still blocked has a blocked prerequisite, so following those must come round.
  local path, places, choices = {}, {}, sorted
  while true do
    local step
    for _, choice in ipairs(choices) do
      step = steps[choice] or choice
      if blockers[step] > 0 then break end
    end
    path[#path + 1], choices = step.name, step.after
    if places[step] then
      local last = math.min(#path, places[step] + MOST_NAMED)
      local cycle = table.concat(path, " -> ", places[step], last) .. (last < #path and " -> ..." or "")
      failure.raise("neap.task.graph: these steps wait for each other in a cycle: %s", cycle)
    end
    places[step] = #path
  end
end

---@param specs table<string, neap.GraphStep>
---@return Plan
local function plan_of(specs)
  local steps, sorted, ready = {}, {}, {}
  for name, spec in pairs(specs) do
    local after = spec.after and table.move(spec.after, 1, #spec.after, 1, {}) or {}
    steps[name] = { name = name, run = spec.run, after = after, followers = {}, blockers = #after, status = "waiting" }
    sorted[#sorted + 1] = steps[name]
  end
  table.sort(sorted, function(a, b) return a.name < b.name end)
  for _, step in ipairs(sorted) do
    for _, name in ipairs(step.after) do
      if not steps[name] then
        local hint = strict.hint(name, steps)
        failure.raise("neap.task.graph: '%s' comes after '%s', but there is no such step%s", step.name, name, hint)
      end
      table.insert(steps[name].followers, step)
    end
    if step.blockers == 0 then ready[#ready + 1] = step end
  end
  refuse_cycles(steps, sorted)
  local count = #sorted
  return { steps = steps, count = count, done_count = 0, open_count = count, ready = ready, taken = 0, results = {} }
end

---Ends a step that did not get done, and skips all that depends on it.
---@param plan Plan
---@param step GraphStep
---@param status neap.StepStatus
local function drop(plan, step, status)
  local dropped = { step }
  step.status = status
  for _, each in ipairs(dropped) do
    plan.open_count = plan.open_count - 1
    for _, follower in ipairs(each.followers) do
      if follower.status == "waiting" then
        follower.status, dropped[#dropped + 1] = "skipped", follower
      end
    end
  end
end

---@param plan Plan
---@param step GraphStep
---@param ok true? With the rest, the outcome of its task.
---@param value any
---@param message any
local function end_step(plan, step, ok, value, message)
  step.task = nil
  if ok and (value ~= nil or message == nil) then
    step.status, plan.results[step.name] = "done", value
    plan.done_count, plan.open_count = plan.done_count + 1, plan.open_count - 1
    for _, follower in ipairs(step.followers) do
      follower.blockers = follower.blockers - 1
      if follower.blockers == 0 then table.insert(plan.ready, follower) end
    end
  elseif value == "cancelled" then
    drop(plan, step, "cancelled")
  else
    drop(plan, step, "failed")
    plan.why = plan.why or ("%s: %s"):format(step.name, type(message) == "string" and message or strict.show(message))
  end
  plan.work()
end

---@param graph table
---@return table?
local function next_task(graph)
  local plan = graph[PLAN]
  local step
  repeat
    step = plan.ready[plan.taken + 1]
    if not step then return nil end
    plan.taken = plan.taken + 1
  until step.status == "waiting"
  local results = {}
  for _, name in ipairs(step.after) do
    results[name] = plan.results[name]
  end
  local task = runner.new(graph, step.run, results)
  step.status, step.task = "running", task
  scope.defer(task, function()
    if scope.is_active(graph) then end_step(plan, step, scope.outcome(task)) end
  end)
  return task
end

---@param graph table
---@param first Failure?
---@return Failure?
local function end_if_over(graph, first)
  local plan = graph[PLAN]
  if plan.open_count > 0 then return first end
  return scope.finish(graph, plan.done_count == plan.count and "done" or plan.why and "failed" or "cancelled", first)
end

---Steps that run side by side, each as soon as those that it comes after are done. It ends once no
---step can run any more, and is "done" only if all are. Awaiting it gives `true` and `results`.
---@class neap.Graph: neap.Handle
---@field name string? For `neap.task.find` and `neap.task.cancel`. Several may share one.
---@field status neap.TaskStatus Read-only.
---@field progress number The share of its steps that are done, from 0 to 1. Read-only.
---@field results table<string, any> What each step that is done returned, by name. Read-only.
---@field package [integer] any
local Graph = {}

---@param title string
---@param graph table
---@param name string
---@return GraphStep
local function step_named(title, graph, name)
  local steps = graph[PLAN].steps
  if not steps[name] then failure.raise("Graph:%s: there is no step '%s'%s", title, name, strict.hint(name, steps)) end
  return steps[name]
end

---How one step is doing.
---@param step string
---@return neap.StepStatus
function Graph:step_status(step)
  local status = step_named("step_status", self, step).status
  return not scope.is_active(self) and (status == "waiting" or status == "running") and "cancelled" or status
end

---Cancels one step, unless it has ended, and skips all that depends on it. The other steps go on.
---@param step string
function Graph:cancel_step(step)
  local found = step_named("cancel_step", self, step)
  if found.task then
    failure.rethrow(scope.finish(found.task, "cancelled"))
  elseif found.status == "waiting" and scope.is_active(self) then
    drop(self[PLAN], found, "cancelled")
    self[PLAN].work()
  end
end

local class = scope.handle_class(
  "a graph",
  {
    stop = names.give_up,
    outcome = function(graph)
      if graph[STATE] == "done" then return true, graph[PLAN].results end
      if graph[STATE] == "failed" then return nil, "failed", graph[PLAN].why end
      return nil, "cancelled"
    end,
  },
  Graph,
  {
    name = names.get,
    status = function(graph) return graph[STATE] end,
    progress = function(graph) return graph[PLAN].count == 0 and 1 or graph[PLAN].done_count / graph[PLAN].count end,
    results = function(graph) return graph[PLAN].results end,
  },
  { name = names.setter("Graph") }
)
check.define("neap.Graph", "a graph", function(value) return debug.getmetatable(value) == class end)

---@param specs table<string, neap.GraphStep>
---@param options neap.FlowOptions
---@return neap.Graph
function graphs.start(specs, options)
  local plan = plan_of(specs)
  local graph = setmetatable({ "running", false, false, false, false, plan }, class)
  plan.work = backlog(
    graph,
    function() return next_task(graph) end,
    function(first) return end_if_over(graph, first) end
  )
  names.set(scope.adopt(options.owner or scope.ambient, graph), options.name)
  plan.work()
  return graph
end

return graphs
