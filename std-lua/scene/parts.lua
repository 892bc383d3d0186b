-- Parts of a node whose fields are kept in Lua, and handed to the host whole after each change.
-- A game holds a view: `{ node, values, latest }`. The last is what the part's shortcut has set since `values` was
-- read, or false: a field that changes in every frame then touches less memory.

local assets = require("core.assets")
local check = require("core.check")
local color = require("core.color")
local data = require("core.data")
local declared = require("declared")
local failure = require("core.failure")
local scope = require("core.scope")
local slots = require("scene.slots")
local stock = require("core.stock")
local strict = require("core.strict")

local parts = {}

local NODE, VALUES, LATEST = 1, 2, 3

---The slot of the node whose part a view shows. Raises if either is gone.
---@param view table
---@param key string
---@return integer
function parts.slot_of(view, key)
  local slot = view[NODE][0]
  if not slot then failure.raise("the node has been destroyed, so its %s cannot be used", key) end
  if slots.extras_of(slot)[key] ~= view then failure.raise("the %s has been taken off its node", key) end
  return slot
end

---@class PartDefinition
---@field key string In the spec and on the node.
---@field title? string As messages name it, if "a" and its key will not do.
---@field spec_type string
---@field defaults table<string, any>
---@field methods? table<string, function>
---@field getters? table<string, fun(view: table): any> For fields that are not read from the values.
---@field shortcut? { field: string, set: fun(slot: integer, value: any): boolean } Sets one field alone, or declines.
---@field apply fun(slot: integer, values: table): table? Hands the part to the host, or raises and changes nothing.
---@field remove fun(slot: integer, view: table): table?

---Cancels the handle that `apply` or `remove` gave. It comes last, since tasks that await it go on at once.
---@param handle table?
local function cancel(handle)
  if handle then failure.rethrow(scope.finish(handle, "cancelled")) end
end
parts.cancel = cancel

---A function that gives the values to keep for a spec. It has no loop, which would stop the JIT compiling a spawn.
---@param names string[]
---@param defaults table<string, any>
---@param kept fun(name: string, value: any): any
---@return fun(spec: table): table
local function compile_copier(names, defaults, kept)
  local starts, lines = {}, {}
  for _, name in ipairs(names) do
    if defaults[name] ~= nil then starts[#starts + 1] = ("[%q] = defaults[%q]"):format(name, name) end
    lines[#lines + 1] = ("if spec[%q] ~= nil then values[%q] = kept(%q, spec[%q]) end"):format(name, name, name, name)
  end
  local source = "local defaults, kept = ... return function(spec) local values = { %s } %s return values end"
  local text = source:format(table.concat(starts, ", "), table.concat(lines, " "))
  return (assert(load(text, debug.getinfo(1, "S").source))(defaults, kept))
end

---@param definition PartDefinition
---@return Part, table class
function parts.define(definition)
  local key, defaults, apply = definition.key, definition.defaults, definition.apply
  local getters, setters, checkers = {}, {}, check.fields("Node." .. key, definition.spec_type)

  ---The names of the fields, and the defaults as they are kept. No kept table is changed, so parts can share them.
  local names, kept_defaults = {}, {}

  ---@param name string
  ---@param value any
  local function kept(name, value)
    if value == nil then return kept_defaults[name] end
    return (name == "color" or name == "outline_color") and color.channels(value) or data.copy(value)
  end

  local shortcut = definition.shortcut

  ---@param view table
  ---@return table
  local function values_in(view)
    if shortcut and view[LATEST] then
      view[VALUES][shortcut.field], view[LATEST] = view[LATEST], false
    end
    return view[VALUES]
  end

  for name, lua_type in pairs(declared.type(definition.spec_type)) do
    local read = assets.reader(lua_type)
    names[#names + 1], kept_defaults[name] = name, kept(name, defaults[name])
    getters[name] = function(view)
      parts.slot_of(view, key)
      return (read(values_in(view)[name]))
    end
    local set_alone = shortcut and shortcut.field == name and shortcut.set
    setters[name] = function(view, value)
      local slot = parts.slot_of(view, key)
      if set_alone and set_alone(slot, value) then
        view[LATEST] = value
        return
      end
      local values = values_in(view)
      local old = values[name]
      checkers[name](value)
      if rawequal(old, value) then return end
      values[name] = kept(name, value)
      local ok, result = pcall(apply, slot, values)
      if not ok then
        values[name] = old
        error(result, 0)
      end
      cancel(result)
    end
  end
  for name, get in pairs(definition.getters or {}) do
    getters[name] = get
  end
  local class = strict.class(definition.title or ("a " .. key), definition.methods or {}, getters, setters)
  class.__ranges = check.ranges(definition.spec_type)

  local values_of = compile_copier(names, kept_defaults, kept)

  local function get(slot) return slots.extras[slot] and slots.extras[slot][key] end

  local spare_views = stock.new(3, 0)

  ---@param slot integer
  local function new_view(slot)
    local view = stock.take(spare_views, slot)
    view[NODE], view[VALUES], view[LATEST] = slots.handles[slot], false, false
    return setmetatable(view, class)
  end

  local function set(slot, spec)
    local view, outdated = get(slot), nil
    if spec then
      local values = values_of(spec)
      outdated = apply(slot, values)
      view = view or new_view(slot)
      view[VALUES], view[LATEST], slots.extras_of(slot)[key] = values, false, view
    elseif view then
      outdated = definition.remove(slot, view)
      slots.extras[slot][key] = nil
    end
    cancel(outdated)
  end

  return { get = get, set = set }, class
end

return parts
