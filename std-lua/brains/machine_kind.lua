-- Machines as named definitions, each with loops of its own over its agents.

local chart = require("brains.chart")
local clock = require("core.clock")
local failure = require("core.failure")
local machine = require("brains.machine")
local roster = require("brains.roster")

local TITLE = "neap.fsm.define"

---@type table<string, MachineRoster>
local by_name = {}

---@return AgentLoop
local function every_frame(agents, rates, time, call, time_slot)
  return function(cursor, last)
    for index = cursor.index + 1, last do
      local rate = rates[index]
      if rate then
        local agent, dt = agents[index], time.dt * rate
        cursor.index, agent[time_slot] = index, agent[time_slot] + dt
        call(agent, "update", dt, 1)
      end
    end
  end
end

---@return AgentLoop
local function every_step(agents, rates, time, call)
  return function(cursor, last)
    for index = cursor.index + 1, last do
      local rate = rates[index]
      cursor.index = index
      if rate == 1 then
        call(agents[index], "fixed_update", time.fixed_dt, 1)
      elseif rate then
        for _ = 1, time.fixed_repeats(rate) do
          if rates[index] then call(agents[index], "fixed_update", time.fixed_dt, 1) end
        end
      end
    end
  end
end

---Gives a definition its states. Machines that are running still have the old ones: see `machine.follow_chart`.
---@param list MachineRoster
---@param new Chart
local function set_chart(list, new)
  local function maker(template)
    return function() return roster.copy(template)(list.agents, list.rates, clock, machine.call_hooks, machine.TIME) end
  end
  local makers = { brains = maker(every_frame) }
  for _, state in pairs(new.states) do
    if state.fixed_update then makers.fixed_update = maker(every_step) end
  end
  list.chart = new
  roster.set_loops(list, makers)
end

---@type DefinitionKind
return {
  create = function(name, spec, class)
    local states = chart.build(TITLE, spec)
    if by_name[name] then failure.raise("%s: there is already a machine named '%s'", TITLE, name) end
    by_name[name] = roster.new("machines", name, class)
    set_chart(by_name[name], states)
    return by_name[name].face
  end,

  revise = function(revision, name, spec)
    local list = by_name[name]
    local old = list.chart
    set_chart(list, chart.build(TITLE, spec))
    revision.on_failure(function() set_chart(list, old) end)
    revision.on_commit(function(first)
      for index = 1, list.count do
        if list.agents[index] then first = machine.follow_chart(list.agents[index], first) end
      end
      return first
    end)
  end,

  remove = function(name, first)
    local list = by_name[name]
    by_name[name] = nil
    return roster.disband("machines", list, first)
  end,
}
