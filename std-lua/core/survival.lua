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

---@param problem Failure
function survival.survive(problem)
  log_once(problem)
  local culprit = behaviour_of(problem.owner)
  if culprit then culprit.enabled = false end
  -- A listener's own error is no new event, which could go on for ever.
  local second =
    failure.attempt(nil, nil, events.emit, events.game, "error", problem.message, problem.traceback, culprit)
  native.beat()
  if second then log_once(second) end
end

return survival
