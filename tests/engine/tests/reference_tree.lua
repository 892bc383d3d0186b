-- A plain interpreter of behaviour trees, written from the manual, to compare the compiled ones with.
-- Each agent has its own copy of the tree, and keeps its place in the nodes. Time is counted in frames.

local reference = {}

local function halt(node)
  if node.is_entered then node.exit("halted") end
  node.is_entered, node.is_running, node.at, node.since, node.rounds, node.results = nil, nil, nil, nil, nil, nil
  for _, child in ipairs(node) do
    halt(child)
  end
end

local function holds(test)
  if test.type == "condition" then return test.ask() end
  if test.type == "invert" then return not holds(test[1]) end
  local decider = test.type == "any" or test.type == "none"
  for _, part in ipairs(test) do
    if holds(part) == decider then return test.type == "any" or test.type == "not_all" end
  end
  return test.type == "all" or test.type == "none"
end

local tick
local run = {}

local function halt_later_children(node, position)
  for later = position + 1, #node do
    halt(node[later])
  end
end

local function in_order(node, now, go_on)
  for position = not node.reactive and node.at or 1, #node do
    node.at = position
    local status = tick(node[position], now)
    if status ~= go_on then
      halt_later_children(node, position)
      return status
    end
  end
  return go_on
end

function run.sequence(node, now) return in_order(node, now, "success") end

function run.selector(node, now) return in_order(node, now, "failure") end

function run.random_selector(node, now)
  node.results = node.results or {}
  while true do
    if not node.at then
      local bag = {}
      for position = 1, #node do
        for _ = 1, node.results[position] and 0 or node.weights[position] do
          bag[#bag + 1] = position
        end
      end
      if #bag == 0 then return "failure" end
      node.at = bag[math.floor(math.random() * #bag) + 1]
    end
    local status = tick(node[node.at], now)
    if status ~= "failure" then return status end
    node.results[node.at], node.at = true, nil
  end
end

function run.parallel(node, now)
  node.results = node.results or { success = 0, failure = 0 }
  local results = node.results
  for position, child in ipairs(node) do
    local status = results[position] and "running" or tick(child, now)
    if status ~= "running" then
      results[position], results[status] = true, results[status] + 1
      if results[status] >= node[status] then return status end
    end
  end
  return results.success + results.failure == #node and "failure" or "running"
end

local function becomes(success, failure)
  local results = { success = success, failure = failure, running = "running" }
  return function(node, now) return results[tick(node[1], now)] end
end
run.invert, run.succeed, run.fail =
  becomes("failure", "success"), becomes("success", "success"), becomes("failure", "failure")

local function counts(counted)
  return function(node, now)
    local status = tick(node[1], now)
    if status ~= counted then return status end
    node.rounds = (node.rounds or 0) + 1
    return node.rounds == node.count and status or "running"
  end
end
run.repeat_times, run.retry = counts("success"), counts("failure")
run.until_success, run.until_failure = becomes("success", "running"), becomes("running", "success")

function run.cooldown(node, now)
  if node.succeeded_at and now - node.succeeded_at < node.frames then return "failure" end
  local status = tick(node[1], now)
  if status == "success" then node.succeeded_at = now end
  return status
end

function run.delay(node, now) return now - node.since < node.frames and "running" or tick(node[1], now) end

function run.time_limit(node, now) return now - node.since < node.frames and tick(node[1], now) or "failure" end

function run.wait(node, now) return now - node.since < node.frames and "running" or "success" end

function run.run_limit(node, now)
  if not node.is_running then node.starts = (node.starts or 0) + 1 end
  return node.starts <= node.count and tick(node[1], now) or "failure"
end

function run.chance(node, now) return (node.is_running or math.random() < 0.5) and tick(node[1], now) or "failure" end

function run.condition(node) return node.ask() and "success" or "failure" end

function run.bare(node) return node.update() end

function run.action(node)
  if not node.is_entered then
    local inner = node
    while inner.parent do
      if inner.parent.reactive then halt_later_children(inner.parent, inner.position) end
      inner = inner.parent
    end
    node.is_entered = true
    node.enter()
  end
  local status = node.update()
  if status ~= "running" then
    node.is_entered = false
    node.exit(status)
  end
  return status
end

function tick(node, now)
  node.since = node.since or now
  local status = (not node.guard or holds(node.guard)) and run[node.type](node, now) or "failure"
  node.is_running = status == "running"
  if not node.is_running then halt(node) end
  return status
end

reference.tick, reference.halt = tick, halt

return reference
