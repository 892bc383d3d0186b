-- The Managers view.

local handles = require("inspector.objects.handles")
local literal = require("inspector.objects.literal")
local registry = require("core.managers")
local sheet = require("inspector.objects.sheet")

local managers = {}

local STATES = { declared = "not started", ended = "released" }

---@param record ManagerRecord
---@return string
local function summary(record)
  local facts = { ("priority %s"):format(record.priority) }
  facts[#facts + 1] = record.interval and ("every %s s"):format(record.interval)
  facts[#facts + 1] = STATES[record.state]
  facts[#facts + 1] = not record.enabled and "disabled" or nil
  facts[#facts + 1] = registry.provided[record.name] and "replaced by provide"
  return table.concat(facts, ", ")
end

---The managers in running order, then what belongs to no scope, then all pools.
---@param arguments { flipped: string[]? }
---@return SheetRow[]
function managers.sheet(arguments)
  local rows = sheet.new(arguments.flipped)
  for _, record in ipairs(registry.in_order()) do
    -- `get` would start it, or give another.
    local is_reachable = record.state == "started" and not registry.provided[record.name]
    local place = is_reachable and ("neap.managers.get(%s)"):format(literal.of(record.name)) or nil
    sheet.add(rows, { name = record.name, key = "=" .. record.name, editor = sheet.fixed(summary(record)) }, function()
      sheet.add_behaviour(rows, record.instance, place)
      handles.add_owned(rows, record.instance)
    end)
  end
  local doc = "What neap.timer, neap.task and neap.tween have started"
  sheet.add(rows, { name = "No scope", doc = doc }, function() handles.add_loose(rows) end)
  local pools = package.loaded["pool.state"]
  sheet.add(rows, { name = "Pools", is_open = true }, function()
    local list = pools and require("core.chain").list(pools.listed) or {}
    for index = 1, math.min(#list, sheet.MOST_ENTRIES) do
      handles.add_pool(rows, list[index].handle)
    end
    sheet.add_rest(rows, #list - sheet.MOST_ENTRIES)
  end)
  return rows.rows
end

return managers
