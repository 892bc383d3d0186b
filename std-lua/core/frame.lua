-- The frame: which stages it has, and the steps that run in each.
--
-- A frame can stop at a failure and go on later with the next callback. So a step keeps its own
-- cursor, and moves it before it calls game code: `begin` resets it, and `run` is called again
-- after each failure until it returns.

local clock = require("core.clock")
local failure = require("core.failure")
local native = require("native.frame")
local settings = require("settings")

local frame = {}

---@class Step
---@field begin? fun() Notes what exists, since a pass covers what existed when its stage began. Runs no game code.
---@field run fun()
---@field culprit? fun(): table? The scope whose callback `run` was last in.

---Each stage, and the one after it. `input` and `physics` lead to `fixed_update` while steps are due.
local NEXT = {
  main = "first_start",
  first_start = false,
  start = "input",
  input = "timers",
  fixed_update = "physics",
  physics = "timers",
  timers = "tweens",
  tweens = "update",
  update = "brains",
  brains = "late_update",
  late_update = "cameras",
  cameras = "finish",
  finish = false,
  draw = false,
}

---@type table<string, Step[]>
local steps = {}
for name in pairs(NEXT) do
  steps[name] = {}
end
steps.first_start = steps.start

---The stage that is running or suspended, if any.
---@type string|false
frame.stage = false
---Whether a step is running now.
frame.is_running = false
---The profiler's, while it is on.
---@type Probe|false
frame.probe = false

local at, count, fixed_steps_left = 1, 0, 0

---Adds a step to the end of a stage.
---@param stage string
---@param step Step
function frame.add(stage, step) table.insert(steps[stage], step) end

---Adds a step that calls `action` once, and is not tried again after a failure.
---@param stage string
---@param action fun()
function frame.add_once(stage, action)
  local is_due = false
  frame.add(stage, {
    begin = function() is_due = true end,
    run = function()
      if not is_due then return end
      is_due = false
      action()
    end,
  })
end

---@param stage string|false
local function enter(stage)
  frame.stage, at, count = stage, 1, stage and #steps[stage] or 0
  if frame.probe and stage then frame.probe.enter(stage) end
  for index = 1, count do
    local begin = steps[stage][index].begin
    if begin then begin() end
  end
end

---@param stage string
---@return string|false
local function after(stage)
  if stage == "input" then fixed_steps_left = clock.fixed_steps end
  if stage == "physics" then native.end_fixed_step() end
  if (stage == "input" or stage == "physics") and fixed_steps_left > 0 then
    fixed_steps_left, clock.fixed_step = fixed_steps_left - 1, clock.fixed_step + 1
    native.begin_fixed_step()
    return "fixed_update"
  end
  return NEXT[stage]
end

---@param stage? string
local function drive(stage)
  if stage then enter(stage) end
  while frame.stage do
    if at <= count then
      steps[frame.stage][at].run()
      at = at + 1
    else
      enter(after(frame.stage --[[@as string]]))
    end
  end
end
-- Compiled, this would gather every step's loop into side traces of one root.
require("jit").off(drive)

---@param stage? string
---@return Failure?
local function run_to_failure(stage)
  if frame.is_running then failure.raise("a frame cannot be run from inside a frame") end
  local depth = failure.depth
  frame.is_running = true
  if frame.probe then frame.probe.begin(stage) end
  local ok, result = xpcall(drive, failure.capture, stage)
  if frame.probe then frame.probe.leave() end
  frame.is_running, failure.depth = false, depth
  if ok then return nil end
  native.beat()
  local problem, step = failure.of(result), frame.stage and steps[frame.stage][at]
  problem.owner = problem.owner or step and step.culprit and step.culprit() or nil
  return problem
end

---@param stage? string
---@return Failure?
local function run(stage)
  local problem = run_to_failure(stage)
  while problem and settings.shipped and frame.stage ~= "main" do
    require("core.survival").survive(problem)
    problem = run_to_failure()
  end
  return problem
end

-- The entries below give the first failure, if there is one. Each first finishes what was suspended.

---@return Failure?
function frame.resume() return frame.stage and run() or nil end

---Runs main.lua, then starts the managers.
---@return Failure?
function frame.start() return frame.resume() or run("main") end

---Runs a frame on the host's inbox.
---@return Failure?
function frame.update() return frame.resume() or run("start") end

---Runs the `draw` hooks.
---@return Failure?
function frame.draw() return frame.resume() or run("draw") end

---What runs as the game ends, while its nodes and managers are still there.
---@type fun()[]
frame.before_shutdown = {}

---What runs as the game ends, after its hooks. None runs game code.
---@type fun()[]
frame.at_shutdown = {}

---Ends the game, with every hook.
---@return Failure?
function frame.shutdown()
  frame.stage = false
  local tree, release_all = package.loaded["scene.tree"], require("core.managers").release_all
  local problem
  for _, action in ipairs(frame.before_shutdown) do
    problem = failure.attempt(problem, nil, action)
  end
  problem = failure.attempt(problem, nil, tree and tree.destroy_all or release_all, "quit", tree and release_all)
  for _, action in ipairs(frame.at_shutdown) do
    problem = failure.attempt(problem, nil, action)
  end
  return problem
end

frame.add_once("main", function() require("core.modules").require("main") end)
frame.add("draw", { begin = native.begin_drawing, run = function() end })
frame.add("finish", { run = native.finish })
frame.add("input", require("core.arrivals"))

return frame
