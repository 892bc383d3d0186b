local behaviour = require("core.behaviour")
local components = require("core.components")
local definitions = require("core.definitions")
local failure = require("core.failure")
local kinds = require("core.behaviour_kinds")
local managers = require("core.managers")
local native = require("native.frame")
local settings = require("settings")
local strict = require("core.strict")

---The engine's one global.
---@class neap
---@field args string[] What followed `--` on the command line.
---@field version string The engine's version, such as "1.2.0".
local neap = { args = settings.args, version = settings.version }

---Defines a type of component. Give it hooks and methods, and list it in a spec's `components`.
---Each instance starts from `defaults`: plain tables are copied, and anything with a metatable is shared.
---@param name string Unique among component types.
---@param defaults? table<string, any>
---@param options? neap.BehaviourOptions
---@return neap.Component
function neap.component(name, defaults, options)
  local component = definitions.define(kinds.component, name, defaults, options)
  return component
end

---Declares a manager, and returns it. It starts once main.lua has run or, if declared later, before the next frame.
---@param name string Unique among managers.
---@param defaults? table<string, any>
---@param options? neap.ManagerOptions
---@return neap.Manager
function neap.manager(name, defaults, options) return (definitions.define(kinds.manager, name, defaults, options)) end

---The data of a manager or a component, by name: its defaults and your own fields, as they are now.
---Hooks, a manager's methods and `node` are left out. The table is new; the values are not copies.
---@param instance table
---@return table<string, any>
function neap.fields(instance)
  local record, fields = managers.by_instance[instance], {}
  if not record and not components.kind_of(instance) then
    failure.raise("neap.fields: 'instance' must be a manager or a component's instance, not %s", strict.show(instance))
  end
  for key, value in pairs(instance) do
    local is_method = record and type(value) == "function" and record.defaults[key] == nil
    if not (behaviour.HOOKS[key] or is_method or key == "node" and not record) then fields[key] = value end
  end
  return fields
end

---@class neap.InspectOptions
---@field depth? neap.Count Tables that are nested deeper show as `{...}`. 8 by default, and at most 100.
---@field items? neap.Count The most entries that are shown in all. 1,000 by default.

---A value as text for people to read. Keys are sorted, and a table inside itself shows as `<cycle>`.
---@param value any
---@param options? neap.InspectOptions
---@return string
function neap.inspect(value, options) return (require("core.inspect")(value, options or {})) end

---Ends the game after this frame, and runs the `destroyed` hooks.
---@param status? integer The exit status, from 0 to 255. 0 by default.
function neap.quit(status)
  status = status or 0
  if status < 0 or status > 255 then failure.raise("neap.quit: 'status' must be from 0 to 255, not %s", status) end
  native.quit(status)
end

return neap
