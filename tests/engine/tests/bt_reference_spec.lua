local reference = require("reference_tree")

local bt = neap.bt

local FRAMES = 150
local COMPOSITES = { "sequence", "sequence", "selector", "selector", "random_selector", "parallel" }
local COUNTED, TIMED =
  { repeat_times = true, retry = true, run_limit = true }, { cooldown = true, delay = true, time_limit = true }
-- stylua: ignore
local DECORATORS = {
  "invert", "succeed", "fail", "repeat_times", "retry", "until_success", "until_failure", "cooldown", "delay",
  "time_limit", "run_limit", "chance",
}

local function pick(list) return list[math.random(#list)] end

local trace, made

--- A leaf whose answers are random, and which writes down each call.
local function random_leaf(kind)
  made = made + 1
  local name = kind .. made
  local function note(what)
    trace[#trace + 1] = ("%s:%s"):format(name, what)
    return what
  end
  return {
    type = kind,
    frames = math.random(0, 3),
    ask = function() return note(math.random() < 0.7) end,
    enter = function() note("enter") end,
    update = function() return note(pick({ "success", "failure", "running", "running", "running" })) end,
    exit = function(status) note("exit " .. status) end,
  }
end

local function random_guard(depth)
  if depth == 0 or math.random() < 0.5 then return random_leaf("condition") end
  local test = { type = pick({ "all", "any", "none", "not_all", "invert" }) }
  for position = 1, test.type == "invert" and 1 or math.random(3) do
    test[position] = random_guard(depth - 1)
  end
  return test
end

local function random_tree(depth)
  local node
  if depth == 0 or depth < 4 and math.random() < 0.25 then
    node = random_leaf(pick({ "action", "action", "action", "bare", "condition", "wait" }))
  else
    local is_composite = math.random() < 0.6
    node = { type = pick(is_composite and COMPOSITES or DECORATORS), weights = {}, frames = math.random(0, 4) }
    for position = 1, is_composite and math.random(4) or 1 do
      node[position], node.weights[position] = random_tree(depth - 1), math.random(0, 3)
      node[position].parent, node[position].position = node, position
    end
    node.reactive = (node.type == "sequence" or node.type == "selector") and math.random() < 0.5 or nil
    node.count, node.success, node.failure =
      math.random(node.type == "run_limit" and 30 or 3), math.random(#node), math.random(#node)
  end
  node.guard = math.random() < 0.15 and random_guard(2) or nil
  return node
end

local function translate(node)
  local kind, children = node.type, {}
  local result
  for position, child in ipairs(node) do
    children[position] = translate(child)
  end
  if kind == "action" then
    result = bt.action({ enter = node.enter, update = node.update, exit = function(_, status) node.exit(status) end })
  elseif kind == "bare" or kind == "condition" then
    result = kind == "bare" and bt.action(node.update) or bt.condition(node.ask)
  elseif kind == "wait" or TIMED[kind] then
    result = bt[kind](node.frames / 60, children[1])
  elseif COUNTED[kind] or kind == "chance" then
    result = bt[kind](COUNTED[kind] and node.count or 0.5, children[1])
  elseif kind:find("^until") or kind == "invert" or kind == "succeed" or kind == "fail" then
    result = bt[kind](children[1])
  else
    children.reactive, children.weights = node.reactive, kind == "random_selector" and node.weights or nil
    if kind == "parallel" then
      children.success, children.failure = node.success, node.failure
    end
    result = bt[kind](children)
  end
  return node.guard and bt.guard(translate(node.guard), result) or result
end

local function traced(seed, tick, stop)
  trace = {}
  math.randomseed(seed)
  for frame = 1, FRAMES do
    table.insert(trace, frame .. "=" .. tick(frame))
  end
  stop()
  return trace
end

describe("compiled trees", function()
  for batch = 0, 3 do
    it(("make the same calls as a plain interpreter, for the seeds from %d"):format(batch * 50 + 1), function()
      local calls = 0
      for seed = batch * 50 + 1, batch * 50 + 50 do
        math.randomseed(seed)
        made = 0
        local root = random_tree(5)
        local tree = bt.define("Seed " .. seed, translate(root)):start()
        local actual = traced(seed, function() return neap.test.step() or tree.status end, function() tree:cancel() end)
        local expected = traced(
          seed,
          function(now) return reference.tick(root, now) end,
          function() reference.halt(root) end
        )
        for index = 1, math.max(#actual, #expected) do
          if actual[index] ~= expected[index] then
            assert.are.equal(expected[index], actual[index], ("seed %d, call %d"):format(seed, index))
          end
        end
        calls = calls + #actual - FRAMES
      end
      assert.is_true(calls > 10000)
    end)
  end
end)
