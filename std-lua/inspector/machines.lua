-- What the Machines view asks of the running game.

local agents = require("inspector.brains.agents")
local clock = require("core.clock")

local machines = {}

local MAX_MOVES = 50

---The machine that was last asked about. It keeps its transitions, newest first, when others push them out of the ring.
---@type { id: integer, seen: integer, moves: { from: string, to: string, time: number }[] }?
local followed

---@param name string
---@return MachineRoster
local function definition(name)
  for _, list in ipairs(agents.rosters("machines")) do
    if list.name == name then return list end
  end
  error(("there is no machine named '%s'"):format(name), 0)
end

---Every definition. `revision` changes when its graph may have.
function machines.list()
  local rows = {}
  for position, list in ipairs(agents.rosters("machines")) do
    rows[position] = { name = list.name, revision = agents.number(list.chart) }
  end
  return rows
end

---The states of a definition, by name. One without `to` may go anywhere, or asks a function if it `is_guarded`.
---@param arguments { name: string }
function machines.graph(arguments)
  local chart, states = definition(arguments.name).chart, {}
  for name, state in pairs(chart.states) do
    local outer, to = state.path[#state.path - 1], state.allowed and {}
    for target in pairs(state.allowed or {}) do
      to[#to + 1] = target
    end
    table.sort(to or {})
    states[#states + 1] = {
      name = name,
      outer = outer and outer.name,
      is_initial = (outer or chart.initial).leaf.path[#state.path] == state,
      to = to,
      is_guarded = state.guard ~= nil,
      tree = state.tree and state.tree[1].name,
    }
  end
  table.sort(states, function(a, b) return a.name < b.name end)
  return states
end

---@param agent table
---@return string, string
local function describe(agent)
  local machine = require("brains.machine")
  return agents.title(agent, agent[machine.OWNER], agent[machine.NODE]), agent[machine.LEAF].name
end

---@param arguments { name: string, from: integer, count: integer }
function machines.agents(arguments) return (agents.page({ definition(arguments.name) }, arguments, describe)) end

---@param agent table
---@return table[]
local function moves_of(agent)
  local ring, id = require("brains.moves"), agents.number(agent)
  followed = followed and followed.id == id and followed or { id = id, seen = 0, moves = {} }
  for number = math.max(followed.seen, ring.count - ring.SIZE) + 1, ring.count do
    local at = number % ring.SIZE + 1
    if ring.agents[at] == agent then
      followed.moves[MAX_MOVES] = nil
      table.insert(followed.moves, 1, { from = ring.froms[at], to = ring.tos[at], time = ring.times[at] })
    end
  end
  followed.seen = ring.count
  return followed.moves
end

---Where a machine is and has been, or nil if it has ended.
---@param arguments { id: integer }
function machines.agent(arguments)
  local agent = agents.find(arguments.id, "chart")
  if not agent then return nil end
  local machine, active = require("brains.machine"), {}
  for level, state in ipairs(agent[machine.LEAF].path) do
    active[level] = state.name
  end
  return {
    title = describe(agent),
    active = active,
    seconds = machine.time_in_state(agent),
    now = clock.now,
    moves = moves_of(agent),
  }
end

return machines
