-- Running state machines.
--
-- While one of a machine's own callbacks runs, the machine is busy and a `go` joins its queue, which
-- is worked off when the callback returns. Ending a machine does not wait, so after each callback
-- the code here checks that it is still listed.

local chart = require("brains.chart")
local context = require("brains.context")
local events = require("core.events")
local failure = require("core.failure")
local roster = require("brains.roster")
local scope = require("core.scope")
local settings = require("settings")
local strict = require("core.strict")

local moves = not settings.shipped and require("brains.moves")
local attempt = failure.attempt

local machine = {}

---Transitions that one `go`, update or start may set off.
local MAX_CHAIN = 1000

local ROSTER, INDEX = roster.ROSTER, roster.INDEX
-- LEAF is the innermost state. SELVES has the `self` of each active state, outermost first, so that SELVES[n] belongs
-- to LEAF.path[n]. BUSY is false, true, or "moving" while the states of SELVES are not the final ones.
-- LAST_TIME is its time in its state when it ended.
local LEAF, SELVES, BUSY, QUEUE, LAST_TIME, PREVIOUS, EXITING, IS_LOGGED, BOARD, OWNER, NODE =
  7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
machine.LEAF, machine.SELVES, machine.PREVIOUS = LEAF, SELVES, PREVIOUS
machine.IS_LOGGED, machine.BOARD, machine.OWNER, machine.NODE = IS_LOGGED, BOARD, OWNER, NODE

---Its lists let a frame update a machine without touching that machine's own tables.
---@class MachineRoster: Roster
---@field chart Chart
---@field times number[] Seconds since each one's last transition.
---@field updates (function|boolean)[] The `update` of its active states: false if they have none, and true if several.
---@field selves (table|false)[] The `self` for that one.
---@field updating integer|false The index of the machine that is in such an `update`, until it is marked as busy.

---A transition, with the arguments for `enter`. `is_allowed` says that it need not be checked again.
---@alias Request { target: ChartState, is_allowed: boolean, n: integer, [integer]: any }

---The metatables of a machine and of a state's `self`, which `neap.fsm` sets.
---@type table, table
machine.class, machine.state_class = nil, nil

---@param level string
---@param message string
local function log(level, message) require("neap.log")[level](message, { tag = "fsm" }) end

---Exits the active states below the outer `kept`, innermost first.
---@param agent table
---@param kept integer
---@param target_name? string
---@param first? Failure
---@return Failure?
local function exit_states(agent, kept, target_name, first)
  local selves = agent[SELVES]
  while #selves > kept do
    local self, exit = selves[#selves], agent[LEAF].path[#selves].exit
    selves[#selves] = nil
    first = context.close(self, first)
    if exit then
      agent[EXITING] = self
      first = attempt(first, agent, exit, self, target_name)
      agent[EXITING] = false
    end
  end
  return first
end

---@param agent table
---@param self table
---@param tree table
local function start_tree(agent, self, tree)
  self.tree = require("brains.tree").start(tree[1], self, agent[BOARD], agent[OWNER], agent[NODE])
end

---Enters the states of LEAF that are not active yet, outermost first.
---@param agent table
---@param first? Failure
---@param ... any
---@return Failure?
local function enter_states(agent, first, ...)
  local selves, path = agent[SELVES], agent[LEAF].path
  while agent[INDEX] and #selves < #path do
    local state = path[#selves + 1]
    local self = context.new(machine.state_class, agent, agent[BOARD], agent[OWNER], agent[NODE])
    selves[#selves + 1] = self
    agent[BUSY] = #selves == #path or "moving"
    if state.tree then first = attempt(first, agent, start_tree, agent, self, state.tree) end
    if state.enter then first = attempt(first, agent, state.enter, self, ...) end
  end
  return first
end

---Whether the machine may go from `leaf` to `target`: one of the states that it would leave allows it, or none has a
---`to`. Without `selves`, those states are not active yet, and a guard function counts as allowing it.
---@param leaf ChartState
---@param selves? table[]
---@param target ChartState
---@param first? Failure
---@return boolean, Failure?
local function allows(leaf, selves, target, first)
  local is_free = true
  for level = #leaf.path, chart.kept_levels(leaf, target) + 1, -1 do
    local state, answer = leaf.path[level], not selves
    if state.guard and selves and selves[level] then
      first = attempt(first, selves[level], function() answer = state.guard(selves[level], target.name) end)
    end
    if state.guard and answer or state.allowed and state.allowed[target.name] then return true, first end
    is_free = is_free and not state.guard and not state.allowed
  end
  return is_free, first
end

---@param agent table
---@param from ChartState
---@param target ChartState
local function log_refusal(agent, from, target)
  if agent[IS_LOGGED] then log("debug", ("%s: %s -> %s refused"):format(agent[ROSTER].name, from.name, target.name)) end
end

---@param agent table
---@param target ChartState
---@param kept integer
---@param first? Failure
---@param ... any
---@return Failure?
local function move(agent, target, kept, first, ...)
  local from, to = agent[LEAF].name, target.leaf.name
  agent[BUSY] = "moving"
  if agent[IS_LOGGED] then
    first = attempt(first, agent, log, "debug", ("%s: %s -> %s"):format(agent[ROSTER].name, from, to))
  end
  first = exit_states(agent, kept, to, first)
  if not agent[INDEX] then return first end
  agent[LEAF], agent[PREVIOUS], agent[ROSTER].times[agent[INDEX]] = target.leaf, from, 0
  if moves then moves.note(agent, from, to) end
  first = enter_states(agent, first, ...)
  return (attempt(first, agent, events.emit, agent, "changed", to, from))
end

---@param agent table
local function note_update(agent)
  local list, index, path = agent[ROSTER], agent[INDEX], agent[LEAF].path
  ---@type function|boolean
  local update = false
  for level = 1, #path do
    if path[level].update then
      update, list.selves[index] = update and true or path[level].update, agent[SELVES][level]
    end
  end
  list.updates[index] = update
end

---Works off the queue of a busy machine, and lets it rest.
---@param agent table
---@param first? Failure
---@return Failure?
local function settle(agent, first)
  local queue = agent[QUEUE]
  while queue and queue.done < #queue and agent[INDEX] do
    local request = queue[queue.done + 1]
    local is_allowed, target = request.is_allowed, request.target
    if not is_allowed then
      is_allowed, first = allows(agent[LEAF], agent[SELVES], target, first)
    end
    queue.done = queue.done + 1
    if is_allowed and agent[INDEX] then
      queue.bound_for = target.leaf
      first = move(agent, target, chart.kept_levels(agent[LEAF], target), first, unpack(request, 1, request.n))
    else
      first = attempt(first, agent, log_refusal, agent, agent[LEAF], target)
    end
  end
  agent[BUSY], agent[QUEUE] = false, false
  if agent[INDEX] then note_update(agent) end
  return first
end
machine.settle = settle

---@param agent table
---@return number
function machine.time_in_state(agent) return agent[LAST_TIME] or agent[ROSTER].times[agent[INDEX]] end

---@param title string
---@param list MachineRoster
---@param name string
---@return ChartState
function machine.state_named(title, list, name)
  local states = list.chart.states
  return states[name]
    or failure.raise("%s: '%s' has no state '%s'%s", title, list.name, name, strict.hint(name, states))
end

---@param agent table
---@param queue Request[]
local function refuse_chain(agent, queue)
  local names = {}
  for index = #queue - 4, #queue do
    names[#names + 1] = queue[index].target.name
  end
  local format = "the machine '%s' made %d transitions without rest: an endless chain? (... -> %s)"
  failure.raise(format, agent[ROSTER].name, MAX_CHAIN, table.concat(names, " -> "))
end

---@param agent table
---@param target ChartState
---@param ... any
---@return boolean
function machine.go(agent, target, ...)
  if not agent[INDEX] then return false end
  if agent[ROSTER].updating == agent[INDEX] then
    agent[BUSY], agent[ROSTER].updating = true, false
  end
  local was_busy, queue = agent[BUSY], agent[QUEUE] or { done = 0 }
  if #queue >= MAX_CHAIN then refuse_chain(agent, queue) end
  agent[BUSY], agent[QUEUE] = was_busy or true, queue
  -- A request is judged from where the machine will be when its turn comes.
  local last = queue.done < #queue and queue[#queue].target.leaf
  local from, is_next = last or queue.bound_for or agent[LEAF], not last and was_busy ~= "moving"
  local place = #queue + 1
  local is_allowed, first = allows(from, is_next and agent[SELVES] or nil, target)
  if is_allowed then
    queue[#queue + 1] = { target = target, is_allowed = is_next and place > #queue, n = select("#", ...), ... }
  elseif agent[IS_LOGGED] then
    first = attempt(first, agent, log_refusal, agent, from, target)
  end
  if not was_busy then first = settle(agent, first) end
  failure.rethrow(first)
  return is_allowed
end

---Whether a state's `self` may still move its machine.
---@param self table
---@return boolean
function machine.is_in_charge(self)
  return debug.getmetatable(self) == machine.state_class or self[context.AGENT][EXITING] == self
end

---Calls one hook of the active states from `level` inward, until one of them moves the machine.
---@param agent table
---@param hook_name string
---@param dt number
---@param level integer
function machine.call_hooks(agent, hook_name, dt, level)
  local path = agent[LEAF].path
  local hook = path[level][hook_name]
  if hook then
    agent[BUSY] = true
    local first = attempt(nil, agent, hook, agent[SELVES][level], dt)
    local queue = agent[QUEUE]
    local has_moved = queue and queue[1]
    agent[BUSY] = queue and true
    failure.rethrow(queue and settle(agent, first) or first)
    if has_moved or not agent[INDEX] then return end
  end
  if path[level + 1] then machine.call_hooks(agent, hook_name, dt, level + 1) end
end

---Moves a resting machine from the states of an earlier chart to those of its definition's present one.
---@param agent table
---@param first? Failure
---@return Failure?
function machine.follow_chart(agent, first)
  local list, old = agent[ROSTER], agent[LEAF]
  local state = list.chart.states[old.name]
  local target, path, kept = state or list.chart.initial, {}, 0
  if not state then
    local format = "%s: the state '%s' is gone, so a machine that was in it goes to '%s'"
    first = attempt(first, agent, log, "warn", format:format(list.name, old.name, target.name))
  end
  while
    state
    and old.path[kept + 1]
    and state.path[kept + 1]
    and old.path[kept + 1].name == state.path[kept + 1].name
  do
    kept = kept + 1
  end
  for level, outer in ipairs(old.path) do
    path[level] = list.chart.states[outer.name] or outer
    local self = level <= kept and agent[SELVES][level]
    if self and path[level].tree ~= outer.tree then
      if outer.tree then first = scope.finish(self.tree, "cancelled", first) end
      self.tree = nil
      if path[level].tree then first = attempt(first, agent, start_tree, agent, self, path[level].tree) end
    end
  end
  if kept == #old.path and target.leaf == state then
    agent[LEAF] = state
    return (settle(agent, first))
  end
  agent[LEAF], agent[QUEUE] = { name = old.name, path = path }, { done = 0, bound_for = target.leaf }
  return (settle(agent, move(agent, target, kept, first)))
end

---@type HandleBehaviour
machine.behaviour = {
  stop = function(agent, first)
    agent[LAST_TIME] = machine.time_in_state(agent)
    agent[ROSTER].selves[roster.remove(agent)] = false
    return (exit_states(agent, 0, nil, first))
  end,
  retime = function(agent)
    roster.retime(agent)
    for _, self in ipairs(agent[SELVES]) do
      scope.retime(self)
    end
  end,
}

---@param list MachineRoster
---@param owner? table
---@param board table
---@param initial ChartState
---@param is_logged boolean
---@return table
function machine.start(list, owner, board, initial, is_logged)
  -- stylua: ignore
  local agent = setmetatable({
    "running", false, false, false, list, false, initial.leaf, {}, "moving", false, false, false, false, is_logged,
    board, owner or false, context.node_of(owner) or false,
  }, machine.class)
  list.times[roster.add(agent)] = 0
  roster.retime(scope.adopt(owner or scope.ambient, agent))
  failure.rethrow(settle(agent, enter_states(agent)))
  return agent
end

return machine
