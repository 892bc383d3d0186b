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
local function every_frame(list, time, call, capture, finish)
  local agents, rates, times, updates, selves = list.agents, list.rates, list.times, list.updates, list.selves
  return function(cursor, last)
    for index = cursor.index + 1, last do
      local rate = rates[index]
      if rate then
        local agent, update, dt = agents[index], updates[index], time.dt * rate
        cursor.index, times[index] = index, times[index] + dt
        if update == true then
          call(agent, "update", dt, 1)
        elseif update then
          list.updating = index
          local ok, result = xpcall(update, capture, selves[index], dt)
          local is_busy = not list.updating
          list.updating = false
          if is_busy or not ok then finish(agent, ok, result) end
        end
      end
    end
  end
end

---@param agent table
---@param ok boolean
---@param result any
local function finish_update(agent, ok, result)
  failure.rethrow(machine.settle(agent, not ok and failure.of(result) or nil))
end

---@return AgentLoop
local function every_step(list, time, call)
  local agents, rates = list.agents, list.rates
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
    return function() return roster.copy(template)(list, clock, machine.call_hooks, failure.capture, finish_update) end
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
    local list = roster.new("machines", name, class)
    list.times, list.updates, list.selves, list.updating = {}, {}, {}, false
    by_name[name], list.columns = list, { list.times, list.updates, list.selves }
    set_chart(list, states)
    return list.face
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
