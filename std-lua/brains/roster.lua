-- The agents of each machine and tree definition, and the passes over them.
--
-- A roster keeps its agents in creation order, in parallel lists. An ended agent leaves a hole until
-- the end of a frame, so an index stays good for as long as any callback runs.

local frame = require("core.frame")
local scope = require("core.scope")

local roster = {}

-- Where an agent, which is a handle, keeps its roster and its index there: false once it has ended.
local ROSTER, INDEX = 5, 6
roster.ROSTER, roster.INDEX = ROSTER, INDEX

---Ticks the agents after `cursor.index` up to `last`, and moves the cursor before each.
---@alias AgentLoop fun(cursor: { index: integer }, last: integer)

---@class Roster
---@field name string
---@field face table What the game holds.
---@field agents (table|false)[]
---@field rates (number|false)[] How fast each one's time runs; false while it is paused.
---@field columns any[][] More lists with an item for each agent, which starts as false.
---@field count integer The length of the lists, holes included.
---@field holes integer
---@field makers table<string, fun(): AgentLoop> By stage. Set them with `roster.set_loops`.
---@field loops table<string, { count: integer, run: AgentLoop }>

---Machines run before trees, and each in the order of definition.
---@type table<string, Roster[]>
local rosters = { machines = {}, trees = {} }
roster.all = rosters

---@type table<function, string>
local bytecodes = {}

---A copy of a function that has no upvalues. The JIT compiles each copy for its own callees alone.
---@generic T: function
---@param template T
---@return T
function roster.copy(template)
  bytecodes[template] = bytecodes[template] or string.dump(template)
  return (load(bytecodes[template]))
end

---@param group "machines"|"trees"
---@param name string
---@param class table The metatable of its face.
---@return any
function roster.new(group, name, class)
  local list = { name = name, agents = {}, rates = {}, columns = {}, count = 0, holes = 0, makers = {}, loops = {} }
  list.face = setmetatable({ list }, class)
  table.insert(rosters[group], list)
  return list
end

---@param list Roster
---@param makers table<string, fun(): AgentLoop>
function roster.set_loops(list, makers)
  list.makers, list.loops = makers, {}
end

---@param agent table
function roster.retime(agent)
  if agent[INDEX] then agent[ROSTER].rates[agent[INDEX]] = scope.rate_of(agent) end
end

---Lists a new agent, which stands still until `roster.retime`.
---@param agent table
---@return integer index
function roster.add(agent)
  local list = agent[ROSTER]
  local index = list.count + 1
  agent[INDEX], list.count, list.agents[index], list.rates[index] = index, index, agent, false
  for _, column in ipairs(list.columns) do
    column[index] = false
  end
  return index
end

---@param agent table
---@return integer index Where it was.
function roster.remove(agent)
  local list, index = agent[ROSTER], agent[INDEX]
  agent[INDEX], list.agents[index], list.rates[index], list.holes = false, false, false, list.holes + 1
  return index
end

---Ends every agent of a definition that is going away.
---@param group "machines"|"trees"
---@param list Roster
---@param first? Failure
---@return Failure?
function roster.disband(group, list, first)
  for index = 1, list.count do
    if list.agents[index] then first = scope.finish(list.agents[index], "cancelled", first) end
  end
  for position, other in ipairs(rosters[group]) do
    if other == list then table.remove(rosters[group], position) end
  end
  return first
end

---@param list Roster
local function compact(list)
  local agents, length = list.agents, list.count
  local function close_holes(column)
    local count = 0
    for index = 1, length do
      local value = column[index]
      column[index] = nil
      if column == agents and value or column ~= agents and agents[index] then
        count = count + 1
        column[count] = value
      end
    end
  end
  for _, column in ipairs(list.columns) do
    close_holes(column)
  end
  close_holes(list.rates)
  close_holes(agents)
  list.count, list.holes = length - list.holes, 0
  for index = 1, list.count do
    agents[index][INDEX] = index
  end
end

---@param visit fun(list: Roster)
local function each_roster(visit)
  for _, list in ipairs(rosters.machines) do
    visit(list)
  end
  for _, list in ipairs(rosters.trees) do
    visit(list)
  end
end

---@param stage string
local function add_pass(stage)
  ---@type Roster[], integer[]
  local queue, lasts = {}, {}
  local cursor, at, count = { index = 0 }, 1, 0

  local function enqueue(list)
    if list.count == list.holes or not list.makers[stage] then return end
    count = count + 1
    queue[count], lasts[count] = list, list.count
  end

  local function begin()
    at, count, cursor.index = 1, 0, 0
    each_roster(enqueue)
  end

  local function run()
    while at <= count do
      local list = queue[at]
      local loop, make = list.loops[stage], list.makers[stage]
      -- The JIT gives up for good on a loop that only ever went round once or twice, so a grown roster starts afresh.
      if make and (not loop or list.count > loop.count * 8) then
        loop = { count = list.count, run = make() }
        list.loops[stage] = loop
      end
      if frame.probe then frame.probe.own("brain", list.name, list.count - list.holes) end
      if loop then loop.run(cursor, lasts[at]) end
      at, cursor.index = at + 1, 0
    end
    if frame.probe and count > 0 then frame.probe.disown() end
  end
  require("jit").off(run)

  local function culprit() return at <= count and queue[at].agents[cursor.index] or nil end
  frame.add(stage, { begin = begin, run = run, culprit = culprit })
end

add_pass("fixed_update")
add_pass("brains")

---@param list Roster
local function tidy(list)
  if list.holes * 4 > list.count then compact(list) end
end
frame.add("finish", { run = function() each_roster(tidy) end })

return roster
