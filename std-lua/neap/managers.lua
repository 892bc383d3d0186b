local failure = require("core.failure")
local registry = require("core.managers")
local strict = require("core.strict")

---Finding, starting and ending managers by name.
---@class neap.managers
local managers = {}

---The manager that was declared under a name or, failing that, provided for it.
---@param name string
---@return ManagerRecord?
local function record_of(name) return registry.by_name[name] or registry.by_instance[registry.provided[name]] end

---@param title string
---@param name string
---@return ManagerRecord
local function find(title, name)
  local record = record_of(name)
  if record then return record end
  if registry.provided[name] then
    failure.raise("neap.managers.%s: what was provided for '%s' is not a manager", title, name)
  end
  local hint = strict.hint(name, registry.by_name, registry.provided)
  return (failure.raise("neap.managers.%s: there is no manager named '%s'%s", title, name, hint))
end

---The manager of that name, or what was provided for it. It is started now if need be; managers
---whose `init`s need each other are an error that names the chain.
---@param name string
---@return neap.Manager
function managers.get(name)
  local instance = registry.provided[name] or find("get", name).instance
  local record = registry.by_instance[instance]
  if record and record.state ~= "started" and not (registry.is_closing and record.state == "ended") then
    registry.start(record)
  end
  return instance
end

---Makes `get(name)` return `other`, which is another manager or any table; nil undoes that.
---@param name string
---@param other? table
function managers.provide(name, other) registry.provided[name] = other end

---A manager's options, which can be changed while the game runs.
---@param name string
---@return neap.ManagerSettings
function managers.settings(name) return find("settings", name).settings end

---Whether a manager is running. It is not started by the question.
---@param name string
---@return boolean
function managers.started(name)
  local record = record_of(name)
  if not record then return registry.provided[name] ~= nil end
  return record.state == "started" or record.state == "starting"
end

---Ends a manager and all that it owns. A later `get` starts it again from its defaults.
---@param name string
function managers.release(name) failure.rethrow(registry.release(find("release", name), "released")) end

return managers
