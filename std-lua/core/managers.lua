-- Managers: named singletons that start by priority and end in reverse.

local behaviour = require("core.behaviour")
local chain = require("core.chain")
local check = require("core.check")
local clock = require("core.clock")
local data = require("core.data")
local failure = require("core.failure")
local frame = require("core.frame")
local scope = require("core.scope")
local strict = require("core.strict")

local managers = {}

---A named singleton, which `neap.manager` makes.
---@class neap.Manager: neap.Behaviour

---@class neap.ManagerOptions: neap.BehaviourOptions
---@field lazy? boolean Starts only when `neap.managers.get` first asks for it.

---A manager's live options. A change counts from the next phase.
---@class neap.ManagerSettings
---@field priority number Higher goes first.
---@field interval? neap.NonNegative Seconds between two calls of `update`; nil for every frame.
---@field lazy boolean Whether it starts only when `neap.managers.get` asks for it.

---@class ManagerRecord
---@field name string
---@field instance table
---@field defaults table<string, any>
---@field state "declared"|"starting"|"started"|"ended"
---@field priority number
---@field interval? number
---@field lazy boolean
---@field enabled boolean
---@field order integer
---@field elapsed number Seconds since its last `update`.
---@field queued? integer Its place in the running pass, which it loses when it ends.
---@field depth? integer How deep in callbacks its `init` runs.
---@field settings neap.ManagerSettings

---@type table<string, ManagerRecord>
managers.by_name = {}
---@type table<table, ManagerRecord>
managers.by_instance = setmetatable({}, { __mode = "k" })
---What `get` gives in place of a manager.
---@type table<string, table>
managers.provided = {}

---Those whose `init` is running, outermost first, and those whose `init` has returned, in that order.
---@type ManagerRecord[], Chain
local starting, started = {}, chain.new()
---@type ManagerRecord[]?
local sorted
local declared_count = 0

---All managers in running order. The list is replaced, never changed, so a pass can keep it.
---@return ManagerRecord[]
function managers.in_order()
  if not sorted then sorted = behaviour.in_order(managers.by_name) end
  return sorted
end

local getters, setters, checkers = {}, {}, check.fields("neap.managers.settings", "neap.ManagerSettings")
for _, option in ipairs({ "priority", "interval", "lazy" }) do
  getters[option] = function(settings) return settings[1][option] end
  setters[option] = function(settings, value)
    checkers[option](value)
    settings[1][option], sorted = value, nil
  end
end
local Settings = strict.class("a manager's settings", {}, getters, setters)

local base = behaviour.base()
local Manager = {
  __metatable = "a manager",
  __is_public_scope = true,
  ---@type ScopeTraits
  __scope = {
    is_open = function(manager) return managers.by_instance[manager].state ~= "ended" end,
    rate = function() return 1 end,
  },
}

function Manager.__index(manager, key)
  if key == "enabled" then return managers.by_instance[manager].enabled end
  return base[key]
end

function Manager.__newindex(manager, key, value)
  local record = managers.by_instance[manager]
  if key == "enabled" then
    behaviour.check_enabled(record.name, value)
    record.enabled = value
  else
    behaviour.check_hook(record.name, key, value)
    rawset(manager, key, value)
  end
end

function Manager.__show(manager) return ("the manager '%s'"):format(managers.by_instance[manager].name) end

function Manager.__tostring(manager) return "manager: " .. managers.by_instance[manager].name end

---@param record ManagerRecord
local function apply_defaults(record)
  for name, value in pairs(record.defaults) do
    rawset(record.instance, name, data.copy(value))
  end
end

---@param name string
---@param defaults? table<string, any>
---@param options? neap.ManagerOptions
---@return table
function managers.declare(name, defaults, options)
  if managers.by_name[name] then failure.raise("neap.manager: there is already a manager named '%s'", name) end
  options, declared_count = options or {}, declared_count + 1
  local record = {
    name = name,
    instance = setmetatable({}, Manager),
    defaults = behaviour.defaults("neap.manager", defaults),
    state = "declared",
    priority = options.priority or 0,
    interval = options.interval,
    lazy = options.lazy or false,
    enabled = true,
    order = declared_count,
    elapsed = 0,
  }
  record.settings = setmetatable({ record }, Settings)
  apply_defaults(record)
  managers.by_name[name], managers.by_instance[record.instance], sorted = record, record, nil
  return record.instance
end

---@param record ManagerRecord
local function refuse_cycle(record)
  local cycle = { record.name }
  for index = #starting, 1, -1 do
    table.insert(cycle, 1, starting[index].name)
    if starting[index] == record then break end
  end
  failure.raise("neap.managers.get: these managers need each other to start: %s", table.concat(cycle, " -> "))
end

---Starts a manager unless it is running. One that was released starts again from its defaults.
---@param record ManagerRecord
function managers.start(record)
  if record.state == "started" then return end
  if record.state == "starting" then
    -- What its `init` spawns may ask for it: that is no cycle, as no other manager waits in between.
    if starting[#starting] == record and failure.depth > record.depth then return end
    refuse_cycle(record)
  end
  if record.state == "ended" then
    apply_defaults(record)
    record.enabled = true
  end
  record.state, record.elapsed, record.depth = "starting", 0, failure.depth + 1
  starting[#starting + 1] = record
  local init = record.instance.init
  -- What it starts does not belong to the statement that happened to ask for it first.
  local ambient = scope.ambient
  scope.ambient = false
  local first = init and failure.attempt(nil, record.instance, behaviour.callable("init", init), record.instance) or nil
  starting[#starting], scope.ambient = nil, ambient
  if record.state == "starting" then
    record.state = "started"
    chain.add(started, record)
  end
  failure.rethrow(first)
end

---Ends a manager. One that has not started runs no hook, and will not start by itself.
---@param record ManagerRecord
---@param reason neap.Reason
---@param first? Failure
---@return Failure?
function managers.release(record, reason, first)
  local instance, state = record.instance, record.state
  record.state, record.queued = "ended", nil
  if chain.has(started, record) then chain.remove(started, record) end
  first = scope.close(instance, first)
  if (state == "started" or state == "starting") and instance.destroyed then
    first = failure.attempt(first, instance, behaviour.callable("destroyed", instance.destroyed), instance, reason)
  end
  return first
end

---Releases a manager, and frees its name.
---@param record ManagerRecord
---@param reason neap.Reason
---@param first? Failure
---@return Failure?
function managers.forget(record, reason, first)
  managers.by_name[record.name], sorted = nil, nil
  return managers.release(record, reason, first)
end

---Whether the game is ending, when a manager that has ended no longer starts again.
managers.is_closing = false

---@param reason neap.Reason
function managers.release_all(reason)
  local first
  managers.is_closing = true
  while started.newest do
    first = managers.release(started.newest, reason, first)
  end
  for _, record in ipairs(managers.in_order()) do
    first = managers.release(record, reason, first)
  end
  failure.rethrow(first)
end

frame.add("start", {
  run = function()
    local list
    -- An `init` may declare more managers.
    while list ~= managers.in_order() do
      list = managers.in_order()
      for _, record in ipairs(list) do
        if record.state == "declared" and not record.lazy then managers.start(record) end
      end
    end
  end,
})

---@param name string The hook and its stage.
---@param call fun(record: ManagerRecord, hook: function)
local function add_pass(name, call)
  local queue, at, count = {}, 0, 0
  frame.add(name, {
    begin = function()
      at, count = 0, 0
      for _, record in ipairs(managers.in_order()) do
        if record.state == "started" then
          count = count + 1
          queue[count], record.queued = record, count
        end
      end
    end,
    run = function()
      while at < count do
        at = at + 1
        local record = queue[at]
        local hook = rawget(record.instance, name)
        if hook and record.enabled and record.queued == at then
          if frame.probe then frame.probe.own("manager", record.name, 1) end
          call(record, behaviour.callable(name, hook))
          if frame.probe then frame.probe.disown() end
        end
      end
    end,
    culprit = function() return queue[at] and queue[at].instance end,
  })
end

add_pass("fixed_update", function(record, hook) hook(record.instance, clock.fixed_dt) end)
add_pass("update", function(record, hook)
  local elapsed = record.elapsed + clock.dt
  local is_due = elapsed + clock.ROUNDING >= (record.interval or 0)
  record.elapsed = is_due and 0 or elapsed
  if is_due then hook(record.instance, elapsed) end
end)
add_pass("late_update", function(record, hook) hook(record.instance, clock.dt) end)
add_pass("draw", function(record, hook) hook(record.instance) end)

return managers
