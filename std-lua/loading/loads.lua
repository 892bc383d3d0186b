-- Loads that run in the background. Each has a request in the host for each of its paths. At the start of a frame the
-- host tells how far they have come; a finished one is loaded in the ordinary way, and held until the whole load ends.

local assets = require("core.assets")
local events = require("core.events")
local failure = require("core.failure")
local frame = require("core.frame")
local native = require("native.assets")
local runner = require("task.runner")
local scope = require("core.scope")
local whole = require("loading.whole")

local loads = {}

---What a load is for.
---@class LoadPlan
---@field paths string[]
---@field is_optional? table<string, true> The paths whose failure does not count.
---@field is_quiet? boolean Whether a failure stays out of the log, though no task awaits it.
---@field is_obsolete? fun(): any Asked in each frame. It cancels the load.
---@field conclude fun(loaded: neap.Asset[], owner: table|false): any Gives the result. It may call game code.

---@class LoadState: LoadPlan
---@field handle table
---@field requests integer[] By the place of the path.
---@field held table<integer, neap.Asset> Those that have arrived, by the place of the path.
---@field left integer How many have not.
---@field sum number Of the fractions of all paths.
---@field asker table|false The task that began it.
---@field error? string
---@field result? any

local STATE = 5
loads.STATE = STATE

---By request.
---@type table<integer, { state: LoadState, place: integer, fraction: number }>
local open = {}
---Oldest first. One that has ended stays until it holds nothing.
---@type LoadState[]
local live = {}

---Calls `visit` for each asset that a load holds.
---@param visit fun(asset: neap.Asset)
function loads.each_held(visit)
  for _, state in ipairs(live) do
    for _, asset in pairs(state.held) do
      visit(asset)
    end
  end
end

---@param request integer
local function close(request)
  if open[request] then native.close_request(request) end
  open[request] = nil
end

---Lets go of the assets of a load that has ended, unless a pause keeps the task that asked from using them.
---@param state LoadState
local function let_go(state)
  local asker = state.handle[scope.STATE] == "done" and state.asker
  if asker and scope.is_active(asker) and not scope.rate_of(asker) then return end
  for _, asset in pairs(state.held) do
    assets.hold(asset, false)
  end
  state.held, state.asker = {}, false
end

---@type HandleBehaviour
local BEHAVIOUR = {
  stop = function(handle)
    for _, request in ipairs(handle[STATE].requests) do
      close(request)
    end
    let_go(handle[STATE])
  end,
  outcome = function(handle)
    if handle[scope.STATE] == "done" then return true, handle[STATE].result end
    return nil, handle[STATE].error or handle[scope.STATE]
  end,
}

---The metatable of a kind of load, with `progress` and `error` beside its own `getters`.
---@param title string
---@param getters table<string, fun(handle: table): any>
---@return table
function loads.class(title, getters)
  function getters.error(handle) return handle[STATE].error end
  function getters.progress(handle)
    local state = handle[STATE]
    return state.left == 0 and 1 or state.sum / #state.paths
  end
  return (scope.handle_class(title, BEHAVIOUR, {}, getters))
end

---@param state LoadState
local function ask(state)
  for place, path in ipairs(state.paths) do
    local request = native.request(path)
    state.requests[place], open[request] = request, { state = state, place = place, fraction = 0 }
  end
end

---Begins a load, whose handle is of `class` and has no owner yet.
---@param class table
---@param plan LoadPlan It becomes the load's state.
---@return table
function loads.start(class, plan)
  local state = plan --[[@as LoadState]]
  state.handle = setmetatable({ "running", false, false, false, state }, class)
  state.requests, state.held, state.left, state.sum, state.asker = {}, {}, #plan.paths, 0, runner.current() or false
  local ok, mistake = pcall(ask, state)
  if not ok then
    scope.finish(state.handle, "failed")
    error(mistake, 0)
  end
  live[#live + 1] = state
  return state.handle
end

---@param request integer
---@param fraction number
local function take_progress(request, fraction)
  local item = open[request]
  if not item or item.state.error or fraction <= item.fraction then return end
  local state = item.state
  if fraction >= 1 then
    local path = state.paths[item.place]
    local ok, result = pcall(whole.load, path)
    -- Reading a prefab runs its components' modules, which may have cancelled this.
    if not open[request] then return end
    close(request)
    if ok then
      state.held[item.place] = result
      assets.hold(result, true)
    elseif not (state.is_optional and state.is_optional[path]) then
      state.error = require("prefabs.reader").unblamed(result)
      return
    end
    state.left = state.left - 1
  end
  state.sum, item.fraction = state.sum + fraction - item.fraction, fraction
end

---@param state LoadState
local function conclude(state)
  local handle, loaded = state.handle, {}
  local owner = handle[scope.OWNER]
  for place = 1, #state.paths do
    loaded[#loaded + 1] = state.held[place]
  end
  -- It is done first, since a switch of scenes may end its owner.
  scope.complete(handle, function()
    local problem = failure.attempt(nil, nil, function() state.result = state.conclude(loaded, owner) end)
    if problem then
      handle[scope.STATE], state.error = "failed", problem.message
    end
    failure.rethrow(problem)
  end)
end

---@param state LoadState
---@param first? Failure
---@return Failure?
local function advance(state, first)
  local handle = state.handle
  if not scope.is_active(handle) then
    let_go(state)
  elseif state.is_obsolete and state.is_obsolete() then
    return (scope.finish(handle, "cancelled", first))
  elseif scope.rate_of(handle) and state.error then
    if not state.is_quiet and not events.listeners(handle, "end") then
      require("native.system").log("error", state.error)
    end
    return (scope.finish(handle, "failed", first))
  elseif scope.rate_of(handle) and state.left == 0 then
    return (failure.attempt(first, nil, conclude, state))
  end
  return first
end

frame.add_once("input", function()
  if not live[1] then return end
  local count, first = #live, nil
  local requests, fractions = native.take_progress()
  for index, request in ipairs(requests) do
    require("native.frame").beat()
    take_progress(request, fractions[index])
  end
  for index = 1, count do
    first = advance(live[index], first)
  end
  local kept = {}
  for _, state in ipairs(live) do
    if scope.is_active(state.handle) or next(state.held) then kept[#kept + 1] = state end
  end
  live = kept
  failure.rethrow(first)
end)

return loads
