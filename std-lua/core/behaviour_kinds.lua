-- Managers and component types as named definitions, and their `reloaded` hook.

local behaviour = require("core.behaviour")
local components = require("core.components")
local defaults = require("core.defaults")
local definitions = require("core.definitions")
local failure = require("core.failure")
local managers = require("core.managers")

local kinds = {}

---@param kind Kind
---@param fields table<string, any>
---@param priority number
---@param interval? number
local function set_component(kind, fields, priority, interval)
  components.set_defaults(kind, fields)
  if not kind.interval then kind.elapsed = {} end
  kind.priority, kind.interval = priority, interval
  components.reorder()
end

---@type DefinitionKind
kinds.component = {
  holds_state = true,
  create = components.define,

  revise = function(revision, name, fields, options)
    local kind = components.by_name[name]
    local old, priority, interval, count = kind.defaults, kind.priority, kind.interval, kind.count
    options = options or {}
    set_component(kind, behaviour.defaults("neap.component", fields), options.priority or 0, options.interval)
    revision.on_failure(function() set_component(kind, old, priority, interval) end)
    revision.on_commit(function(first)
      local edits, instances = defaults.compare(old, kind.defaults), kind.instances
      for index = 1, edits[1] and count or 0 do
        local instance = instances[index]
        if instance then defaults.apply(edits, instance, rawset) end
      end
      return first
    end)
  end,

  remove = function(name, first)
    local kind = components.by_name[name]
    components.by_name[name] = nil
    components.reorder()
    for index = kind.count, 1, -1 do
      local instance = kind.instances[index]
      if instance then
        first = failure.first(first, require("scene.tree").remove(kind.slots[index], instance, "reloaded"))
      end
    end
    return first
  end,
}

---The options that each manager was declared with. Play may have changed its settings since.
---@type table<string, neap.ManagerOptions>
local declared = {}

---@param options? neap.ManagerOptions
---@return neap.ManagerOptions
local function complete(options)
  options = options or {}
  return { priority = options.priority or 0, interval = options.interval, lazy = options.lazy or false }
end

---@type DefinitionKind
kinds.manager = {
  holds_state = true,

  create = function(name, fields, options)
    local manager = managers.declare(name, fields, options)
    declared[name] = complete(options)
    return manager
  end,

  revise = function(revision, name, fields, options)
    local record, old_options, new_options = managers.by_name[name], declared[name], complete(options)
    local old = record.defaults
    revision.set(record, "defaults", behaviour.defaults("neap.manager", fields))
    revision.set(declared, name, new_options)
    for _, option in ipairs({ "priority", "interval", "lazy" }) do
      if new_options[option] ~= old_options[option] then
        local setting = record.settings[option]
        revision.on_failure(function() record.settings[option] = setting end)
        record.settings[option] = new_options[option]
      end
    end
    revision.after_statement(
      function() defaults.apply(defaults.compare(old, record.defaults), record.instance, revision.set) end
    )
  end,

  remove = function(name, first) return managers.forget(managers.by_name[name], "reloaded", first) end,
}

---@param first Failure?
---@param instance table|false
---@return Failure?
local function run_reloaded(first, instance)
  local hook = instance and instance.reloaded
  if not hook then return first end
  return (failure.attempt(first, instance, behaviour.callable("reloaded", hook), instance))
end

table.insert(definitions.after_reload, function(first)
  for _, record in ipairs(managers.in_order()) do
    first = run_reloaded(first, record.state == "started" and record.instance)
  end
  for _, kind in ipairs(components.in_order()) do
    for index = 1, (kind.has_own_hooks or rawget(kind.type, "reloaded")) and kind.count or 0 do
      first = run_reloaded(first, kind.instances[index])
    end
  end
  return first
end)

return kinds
