-- Component types, and the lists of their instances.
--
-- A type keeps its instances in creation order, in parallel lists that a pass walks without
-- touching the nodes. An ended instance leaves a hole, until `compact` closes the holes between frames.

local behaviour = require("core.behaviour")
local check = require("core.check")
local data = require("core.data")
local failure = require("core.failure")
local few = require("core.few")
local stock = require("core.stock")
local note_override = require("settings").watching and require("core.defaults").note_override
local strict = require("core.strict")

local getmetatable = debug.getmetatable
local INDEX = behaviour.INDEX

local components = {}

---A type of component, which `neap.component` makes, or an instance of one. Call a type, as in
---`Bat({ speed = 120 }, { mount = "logic" })`, to override its defaults in a spec or in `node:add`.
---@class neap.Component: neap.Behaviour
---@field node neap.Node The node that the instance is on.
---@overload fun(overrides?: table<string, any>, options?: neap.ComponentOptions): neap.Component

---@class neap.ComponentOptions
---@field name? string Unique in the game, for `neap.scene.find`.
---@field mount? string Unique among the node's components, for `node:get`.

---A component type, or a call of one with overrides.
---@alias neap.ComponentSpec neap.Component

---A component type itself.
---@alias neap.ComponentType neap.Component

---@class Kind
---@field name string
---@field type table What the game holds, with the hooks and methods.
---@field defaults table<string, any>
---@field keys string[] Of the defaults, sorted, so that all instances are laid out alike.
---@field priority number
---@field interval? number
---@field order integer
---@field instances (table|false)[]
---@field rates (number|false)[] How fast each one's time runs; false while its update hooks are not to run.
---@field slots integer[] Of their nodes.
---@field elapsed number[] Seconds since each one's last `update`. Kept only with an interval.
---@field count integer The length of the lists, holes included.
---@field holes integer
---@field leading_holes integer How many places at the start are known to be holes.
---@field readers integer Unfinished `each` loops over `instances`.
---@field has_own_hooks boolean Whether any instance has been given a hook of its own.
---@field stock Stock
---@field enabled_class table
---@field disabled_class table
---@field loops table<function, table> For `core.passes`.

---@type table<string, Kind>
components.by_name = {}
---@type table<table, Kind>
components.by_type = setmetatable({}, { __mode = "k" })

---How fast the time of the node at a slot runs. The scene sets this, as a game may have no scene.
---@type fun(slot: integer): number|false
components.node_rate = nil

---@type Kind[]?
local sorted
local defined_count = 0

---All types in running order. The list is replaced, never changed, so a pass can keep it.
---@return Kind[]
function components.in_order()
  if not sorted then sorted = behaviour.in_order(components.by_name) end
  return sorted
end

---Call this after changing `by_name` or a priority.
function components.reorder() sorted = nil end

---The type of an instance; nil for any other value.
---@param value any
---@return Kind?
function components.kind_of(value)
  local class = getmetatable(value)
  return class and rawget(class, "__kind")
end

---Brings an instance's rate up to date with its node's, and with `enabled`.
---@param instance table
function components.retime(instance)
  local class, index = getmetatable(instance), instance[INDEX]
  local kind = class.__kind
  if index then kind.rates[index] = class == kind.enabled_class and components.node_rate(kind.slots[index]) end
end

---@type ScopeTraits
local TRAITS = {
  is_open = function(instance) return instance[INDEX] end,
  rate = function(instance)
    local index = instance[INDEX]
    return index and components.node_rate(getmetatable(instance).__kind.slots[index])
  end,
}

---Runs for keys that the instance lacks, and `enabled` is never stored in it.
---@param instance table
---@param key any
---@param value any
local function set_new_field(instance, key, value)
  if key == "enabled" then
    local kind = getmetatable(instance).__kind
    behaviour.check_enabled(kind.name, value)
    debug.setmetatable(instance, value and kind.enabled_class or kind.disabled_class)
    components.retime(instance)
    return
  elseif behaviour.HOOKS[key] then
    local kind = getmetatable(instance).__kind
    behaviour.check_hook(kind.name, key, value)
    kind.has_own_hooks = true
  end
  rawset(instance, key, value)
end

---@param instance table
---@param key any
local function next_field(instance, key)
  local following, value = next(instance, key)
  if following == INDEX then return next(instance, following) end
  return following, value
end

---@param kind Kind
---@param members table
---@return table
local function instance_class(kind, members)
  return {
    __index = members,
    __newindex = set_new_field,
    __pairs = function(instance) return next_field, instance end,
    __tostring = function(instance) return ("%s: %p"):format(kind.name, instance) end,
    __show = function() return "an instance of " .. kind.name end,
    __metatable = kind.type,
    __kind = kind,
    __scope = TRAITS,
    __is_public_scope = true,
  }
end

---A type with overrides: `{ kind, overrides or false, options or false }`.
local Configured = strict.class("a component type with overrides", {}, {})

---@param kind Kind
---@param overrides table|false|nil
---@param options table|false|nil
---@return table
function components.configure(kind, overrides, options)
  return setmetatable({ kind, overrides or false, options or false }, Configured)
end

---Reads a `neap.ComponentSpec`.
---@param spec table
---@return Kind, table|false, table|false
function components.unpack(spec)
  if getmetatable(spec) == Configured then return spec[1], spec[2], spec[3] end
  return components.by_type[spec], false, false
end

-- `C` is the generic parameter that stands for one. Inside a union, it is checked by that name.
for _, name in ipairs({ "neap.ComponentType", "C" }) do
  check.define(name, "a component type", function(value) return components.by_type[value] end)
end
check.define("neap.Component", "an instance of a component", components.kind_of)
check.define(
  "neap.ComponentSpec",
  "a component type, such as Bat or Bat({ speed = 1 })",
  function(value) return getmetatable(value) == Configured or components.by_type[value] end
)

local base = behaviour.base()
base.enabled = true
local Type = { __index = base, __metatable = "a component type" }

function Type.__call(component_type, overrides, options)
  local kind = components.by_type[component_type]
  if options ~= nil then check.checker(kind.name, "options", "neap.ComponentOptions")(options) end
  if overrides ~= nil then
    if type(overrides) ~= "table" then check.checker(kind.name, "overrides", "table")(overrides) end
    for key, value in next, overrides do
      if key == "enabled" then
        behaviour.check_enabled(kind.name, value)
      elseif kind.defaults[key] == nil then
        failure.raise("%s has no default '%s' to override%s", kind.name, tostring(key), strict.hint(key, kind.defaults))
      end
    end
  end
  return components.configure(kind, overrides, options)
end

function Type.__newindex(component_type, key, value)
  local name = components.by_type[component_type].name
  if key == "enabled" then failure.raise("%s: 'enabled' belongs to each instance, not to the type", name) end
  behaviour.check_hook(name, key, value)
  rawset(component_type, key, value)
end

function Type.__show(component_type) return "the component type " .. components.by_type[component_type].name end

function Type.__tostring(component_type) return "component type: " .. components.by_type[component_type].name end

---Sets what new instances start from.
---@param kind Kind
---@param defaults table<string, any> From `behaviour.defaults`.
function components.set_defaults(kind, defaults)
  kind.defaults, kind.keys = defaults, {}
  for key in pairs(defaults) do
    kind.keys[#kind.keys + 1] = key
  end
  table.sort(kind.keys)
  kind.stock.key_count = #kind.keys + 2
end

---@param name string
---@param defaults? table<string, any>
---@param options? neap.BehaviourOptions
---@return table
function components.define(name, defaults, options)
  if components.by_name[name] then failure.raise("neap.component: there is already a component named '%s'", name) end
  options, defined_count = options or {}, defined_count + 1
  local kind = {
    name = name,
    type = setmetatable({}, Type),
    priority = options.priority or 0,
    interval = options.interval,
    order = defined_count,
    instances = {},
    rates = {},
    slots = {},
    elapsed = {},
    count = 0,
    holes = 0,
    leading_holes = 0,
    readers = 0,
    has_own_hooks = false,
    loops = {},
    stock = stock.new(0, 0),
  }
  components.set_defaults(kind, behaviour.defaults("neap.component", defaults))
  kind.enabled_class = instance_class(kind, kind.type)
  kind.disabled_class = instance_class(kind, setmetatable({ enabled = false }, { __index = kind.type }))
  components.by_name[name], components.by_type[kind.type], sorted = kind, kind, nil
  return kind.type
end

---@param instance table
---@param position integer
---@param kind Kind
---@param overrides table|false
---@return table instance
local function set_field(instance, position, kind, overrides)
  local key = kind.keys[position]
  local value = kind.defaults[key]
  if overrides and note_override then note_override(instance, key, value, overrides[key]) end
  if overrides then value = data.merge(value, overrides[key]) end
  instance[key] = data.copy(value)
  return instance
end

---Makes an instance and lists it. It runs no hook.
---@param kind Kind
---@param overrides table|false
---@param node table
---@param rate number|false The node's.
---@return table
function components.create(kind, overrides, node, rate)
  local index = kind.count + 1
  local instance = stock.take(kind.stock, index)
  instance.node, instance[INDEX] = node, index
  few.fold(1, #kind.keys, set_field, instance, kind, overrides)
  local is_enabled = not overrides or overrides.enabled ~= false
  kind.count, kind.instances[index], kind.rates[index], kind.slots[index] =
    index, instance, is_enabled and rate, node[0]
  if kind.interval then kind.elapsed[index] = 0 end
  return setmetatable(instance, is_enabled and kind.enabled_class or kind.disabled_class)
end

---Grows a type's lists for `count` more instances, and for the holes that they can leave before a `compact`.
---@param kind Kind
---@param count integer
function components.make_room(kind, count)
  for _, list in ipairs({ kind.instances, kind.rates, kind.slots }) do
    stock.make_room(list, kind.count + math.ceil(count * 1.4))
  end
end

---Takes an instance off its type's list, which closes it as a scope. False if that was done before.
---@param instance table
---@return boolean
function components.unlist(instance)
  local kind, index = getmetatable(instance).__kind, instance[INDEX]
  if not index then return false end
  instance[INDEX], kind.instances[index], kind.rates[index], kind.holes = false, false, false, kind.holes + 1
  return true
end

---Closes the holes in a type's lists. No pass may be under way.
---@param kind Kind
function components.compact(kind)
  local old, rates, slots, elapsed, count = kind.instances, kind.rates, kind.slots, kind.elapsed, 0
  -- An unfinished `each` keeps the list that it began with.
  local new = kind.readers > 0 and {} or old
  for index = 1, kind.count do
    local instance = old[index]
    if instance then
      count = count + 1
      if new == old then old[index] = false end
      new[count], rates[count], slots[count], instance[INDEX] = instance, rates[index], slots[index], count
      if kind.interval then elapsed[count] = elapsed[index] end
    end
  end
  kind.instances, kind.count, kind.holes, kind.leading_holes, kind.readers = new, count, 0, 0, 0
end

---@param loop { kind: Kind, instances: (table|false)[], index: integer, count: integer }
---@return table?
local function next_instance(loop)
  local instances, index = loop.instances, loop.index
  while index < loop.count do
    index = index + 1
    local instance = instances[index]
    if instance and instance[INDEX] then
      loop.index = index
      return instance
    end
  end
  if instances == loop.kind.instances and loop.count >= 0 then loop.kind.readers = loop.kind.readers - 1 end
  loop.count = -1
  return nil
end

---For a `for` loop over the instances that exist now, oldest first.
---@param kind Kind
---@return function, table
function components.each(kind)
  -- Taking the oldest again and again, as from a queue, must not walk the same holes each time.
  local skipped = kind.leading_holes
  while skipped < kind.count and not kind.instances[skipped + 1] do
    skipped = skipped + 1
  end
  kind.leading_holes, kind.readers = skipped, kind.readers + 1
  return next_instance, { kind = kind, instances = kind.instances, index = skipped, count = kind.count }
end

return components
