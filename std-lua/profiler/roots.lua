-- Where a walk of the scripts' memory begins, and what each beginning is called.

local components = require("core.components")
local managers = require("core.managers")
local modules = require("core.modules")
local scope = require("core.scope")

---Objects, and what the paths from them begin with.
---@class MemoryRoot
---@field name string
---@field is_engine? boolean
---@field [integer] any

---The entries of a table that have a text as their key, in its order, so that two walks name a shared object alike.
---@param entries table
---@param visit fun(key: string, value: any)
local function each_named(entries, visit)
  local keys = {}
  for key in next, entries do
    if type(key) == "string" then keys[#keys + 1] = key end
  end
  table.sort(keys)
  for _, key in ipairs(keys) do
    visit(key, rawget(entries, key))
  end
end

---Where two have the same object, the earlier has it.
---@return MemoryRoot[]
return function()
  ---@type MemoryRoot[]
  local roots = { { name = "engine", is_engine = true, _G, package.loaded, modules.package } }

  ---@param name string
  ---@param owners (table|false)[]
  local function add_owners(name, owners)
    local own, handles = { name = name }, { name = name .. ": timers, tasks, tweens and listeners" }
    for _, owner in ipairs(owners) do
      own[#own + 1] = owner or nil
      if owner and scope.is_holding(owner) then
        local owned = scope.owned(owner)
        table.move(owned, 1, #owned, #handles + 1, handles)
      end
    end
    roots[#roots + 1] = own
    roots[#roots + 1] = handles
  end

  each_named(managers.by_name, function(name, record) add_owners("manager " .. name, { record.instance }) end)
  each_named(components.by_name, function(name, kind)
    add_owners("component " .. name, kind.instances)
    roots[#roots + 1] = { name = "component type " .. name, kind.type }
  end)
  local slots = package.loaded["scene.slots"]
  if slots then add_owners("nodes", slots.handles) end
  roots[#roots + 1] = { name = "_G", modules.environment }
  each_named(
    package.loaded,
    function(name, module) roots[#roots + 1] = { name = "engine: " .. name, is_engine = true, module } end
  )
  each_named(
    modules.package.loaded,
    function(name, module) roots[#roots + 1] = { name = "module " .. name, module } end
  )
  each_named(modules.environment, function(name, value) roots[#roots + 1] = { name = "global " .. name, value } end)
  return roots
end
