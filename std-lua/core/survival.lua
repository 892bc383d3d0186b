-- What a shipped game does about an error: it logs it, disables the culprit, tells the game, and goes on.

local components = require("core.components")
local events = require("core.events")
local failure = require("core.failure")
local managers = require("core.managers")
local native = require("native.frame")
local scope = require("core.scope")

local survival = {}

---A timer or listener may fail in every frame, so a message is logged once, and only so many are.
local MOST_LOGGED = 1000
local logged, logged_count = {}, 0

---@param problem Failure
local function log_once(problem)
  if logged[problem.message] or logged_count == MOST_LOGGED then return end
  logged[problem.message], logged_count = true, logged_count + 1
  failure.log(problem)
end

---The manager or component that `owner` is, or that it runs for.
---@param owner table|false|nil
---@return table?
local function behaviour_of(owner)
  while owner and not (managers.by_instance[owner] or components.kind_of(owner)) do
    owner = scope.is_handle(owner) and owner[scope.OWNER]
  end
  return owner or nil
end

---Whether the `error` event is being emitted. A listener's own error is no new event, which could go on for ever.
local is_telling = false

---@param problem Failure
local function handle(problem)
  log_once(problem)
  local culprit = behaviour_of(problem.owner)
  if culprit then culprit.enabled = false end
  is_telling = true
  local second =
    failure.attempt(nil, nil, events.emit, events.game, "error", problem.message, problem.traceback, culprit)
  is_telling = false
  if second then log_once(second) end
end

---Deals with a failure that has stopped a step of the frame.
---@param problem Failure
function survival.survive(problem)
  handle(problem)
  native.beat()
end

---Deals with a failure while the code that set it off is still running. False if that code has to stop too.
---@param problem Failure
---@return boolean
function survival.contain(problem)
  local is_overtime = problem.message:find("limits.watchdog_seconds", 1, true)
  if is_telling or is_overtime or problem.is_runaway then return false end
  handle(problem)
  return true
end

return survival
