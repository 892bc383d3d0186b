-- The bodies of both dimensions. A body's motion is only in the host. Its other fields are kept here, and handed over
-- after each change.

local assets = require("core.assets")
local check = require("core.check")
local colliders = require("physics.colliders")
local contacts = require("physics.contacts")
local data = require("core.data")
local declared = require("declared")
local failure = require("core.failure")
local joints = require("physics.joints")
local parts = require("scene.parts")
local scene = require("native.scene")
local scope = require("core.scope")
local shapes = require("physics.shapes")
local slots = require("scene.slots")
local stepping = require("physics.stepping")
local strict = require("core.strict")
local tree = require("scene.tree")

local bodies = {}

local NODE, VALUES, PLAN = 1, 2, 3

local KINDS = { dynamic = 1, kinematic = 2, static = 3, character = 4 }
local FLOOR, WALL, CEILING = 1, 2, 3
bodies.FLOOR, bodies.WALL = FLOOR, WALL

local DEFAULTS = {
  kind = "dynamic",
  colliders = {},
  joints = {},
  layer = "default",
  friction = 0.5,
  bounce = 0,
  density = 1,
  gravity_scale = 1,
  damping = 0,
  angular_damping = 0,
  fixed_rotation = false,
  continuous = false,
  can_sleep = true,
  max_slope = math.rad(50),
}

---The fields that colliders are made from.
local SHAPING =
  { kind = true, colliders = true, layer = true, mask = true, friction = true, bounce = true, density = true }

---Hands a body to the host, or raises and changes nothing.
---@param dimension Dimension
---@param slot integer
---@param values table
---@param has_colliders boolean
local function apply(dimension, slot, values, has_colliders)
  if has_colliders then colliders.hold(dimension, values) end
  dimension.native.set_body(
    slot,
    has_colliders,
    KINDS[values.kind],
    values.mass,
    values.gravity_scale,
    values.damping,
    values.angular_damping,
    values.fixed_rotation,
    values.continuous,
    values.can_sleep,
    values.max_slope,
    values.step_height,
    values.floating
  )
end

---@param dimension Dimension
---@param specs table[]?
local function check_joints(dimension, specs)
  for index = 1, specs and #specs or 0 do
    joints.check(dimension, ("Node.%s: 'joints[%d]'"):format(dimension.key, index), (specs --[[@as table]])[index])
  end
end

---Replaces the joints that came from a body's `joints`.
---@param dimension Dimension
---@param view table
---@param specs? table[]
---@param first? Failure
---@return Failure?
local function replan(dimension, view, specs, first)
  local old = view[PLAN]
  view[PLAN] = specs and specs[1] and view[NODE].alive and stepping.plan(dimension, view[NODE], specs) or false
  return old and stepping.abandon(old, first) or first
end

---@param dimension Dimension
---@param view table
---@param collider? string
---@return neap.Node[]
function bodies.touching(dimension, view, collider)
  local native, nodes = dimension.native, {}
  for index = 1, native.touching(parts.slot_of(view, dimension.key), collider and shapes.number_of(collider)) do
    nodes[index] = slots.handles[native.node(index)]
  end
  return nodes
end

---@param dimension Dimension
---@param view table
---@param title string
---@param spec neap.JointSpec|neap.Joint3dSpec
---@return neap.Joint
function bodies.join(dimension, view, title, spec)
  parts.slot_of(view, dimension.key)
  joints.check(dimension, title, spec)
  return (joints.make(dimension, title, scope.ambient, view[NODE], spec))
end

---@param dimension Dimension
---@param view table
---@param name string
---@return neap.Joint?
function bodies.joint(dimension, view, name)
  local slot = parts.slot_of(view, dimension.key)
  if view[PLAN] then stepping.carry_out(view[PLAN]) end
  return (joints.named(slot, name))
end

---The slot of a body. Raises unless it is a character.
---@param dimension Dimension
---@param view table
---@param title string
---@return integer
function bodies.character_slot(dimension, view, title)
  local slot, kind = parts.slot_of(view, dimension.key), view[VALUES].kind
  if kind ~= "character" then failure.raise('%s: the body\'s kind must be "character", not "%s"', title, kind) end
  return slot
end

---One of a body's velocities. The JIT does not compile `select` with a place that varies.
---@param place integer
---@return number
local function pick(place, a, b, c, d, e, f)
  return place == 1 and a or place == 2 and b or place == 3 and c or place == 4 and d or place == 5 and e or f
end

---@class BodyDefinition
---@field dimension Dimension
---@field class string The declared class of its views.
---@field methods table<string, function>
---@field step_height number The default.
---@field velocities string[] The fields of its motion, in the order in which the natives take and give them.
---@field set_velocities fun(slot: integer, spec: table) Hands over those of them that a spec has.
---@field rival string The key of the other dimension's body.
---@field before_set? fun() Is called before a node gets such a body.

---The metatable of a dimension's views.
---@param definition BodyDefinition
---@return table
local function view_class(definition)
  local dimension, spec_type = definition.dimension, definition.class .. "Spec"
  local key, native = dimension.key, dimension.native
  local getters, setters, checkers = {}, {}, check.fields("Node." .. key, spec_type)

  local function slot_of(view) return (parts.slot_of(view, key)) end

  for name in pairs(declared.type(spec_type)) do
    getters[name] = function(view)
      slot_of(view)
      return data.copy(view[VALUES][name])
    end
    setters[name] = function(view, value)
      local slot, values = slot_of(view), view[VALUES]
      local old, was_static = rawget(values, name), values.kind == "static"
      checkers[name](value)
      if old == value then return end
      if name == "joints" then check_joints(dimension, value) end
      values[name] = data.copy(value)
      local ok, problem = pcall(apply, dimension, slot, values, SHAPING[name] or false)
      if not ok then
        values[name] = old
        error(problem, 0)
      end
      if was_static and values.kind ~= "static" then scene.set_interpolated(slot, true) end
      if name == "joints" then failure.rethrow(replan(dimension, view, values.joints)) end
    end
  end

  for place, name in ipairs(definition.velocities) do
    local alone = {}
    getters[name] = function(view) return (pick(place, native.velocity(slot_of(view)))) end
    setters[name] = function(view, value)
      checkers[name](value)
      alone[name] = value or 0
      definition.set_velocities(slot_of(view), alone)
    end
  end

  function getters.colliders(view)
    slot_of(view)
    local list = data.copy(view[VALUES].colliders)
    for _, collider in ipairs(list or {}) do
      collider.mesh = assets.as_read(collider.mesh)
      if type(collider.convex) == "string" then collider.convex = assets.as_read(collider.convex) end
    end
    return list
  end

  function getters.mass(view) return (native.mass(slot_of(view))) end
  function getters.sleeping(view) return (native.is_sleeping(slot_of(view))) end
  function getters.on_floor(view) return native.normal(slot_of(view), FLOOR) ~= nil end
  function getters.on_wall(view) return native.normal(slot_of(view), WALL) ~= nil end
  function getters.on_ceiling(view) return native.normal(slot_of(view), CEILING) ~= nil end
  function getters.floor(view) return slots.handles[native.floor(slot_of(view))] end

  local class = strict.class("a " .. key, definition.methods, getters, setters)
  class.__ranges = check.ranges(spec_type)
  check.define(definition.class, "a " .. key, function(value) return debug.getmetatable(value) == class end)
  return class
end

---@class BodyPart: Part
---@field leave fun(node: neap.Node, first: Failure?): Failure? Ends a dying node's joints and contacts.

---@param definition BodyDefinition
---@return BodyPart
function bodies.define(definition)
  local dimension, class = definition.dimension, view_class(definition)
  local key, native, mark = dimension.key, dimension.native, "has_had_" .. dimension.key
  local defaults = { __index = data.merge(DEFAULTS, { step_height = definition.step_height }) }

  local function get(slot) return slots.extras[slot] and slots.extras[slot][key] end

  local function remove(slot, view)
    slots.extras[slot][key] = nil
    local first = joints.end_all(slot, replan(dimension, view))
    -- What waited for a joint may have destroyed the node, or given it a body again.
    if view[NODE][0] and not get(slot) then native.remove_body(slot) end
    failure.rethrow(first)
  end

  ---A body that takes the place of another keeps its motion, its contacts, and the joints from `join`.
  local function set(slot, spec)
    local view = get(slot)
    if not spec then
      if view then remove(slot, view) end
      return
    end
    check_joints(dimension, spec.joints)
    local values = setmetatable(data.copy(spec), defaults)
    local own = slots.extras_of(slot) --[[@as table<string, any>]]
    if own[definition.rival] then failure.raise("a node cannot have both a body and a body3d") end
    if definition.before_set then definition.before_set() end
    apply(dimension, slot, values, true)
    definition.set_velocities(slot, spec)
    if values.kind ~= "static" and not (view and view[VALUES].kind ~= "static") then
      scene.set_interpolated(slot, true)
    end
    view = view or setmetatable({ slots.handles[slot], values, false }, class)
    view[VALUES], own[key], own[mark], tree.has_bodies = values, view, true, true
    if slots.dying[slot] then native.retire(slot) end
    failure.rethrow(replan(dimension, view, values.joints))
  end

  local function leave(node, first)
    local slot = node[0]
    local view = get(slot)
    native.retire(slot)
    if view and view[PLAN] then first = replan(dimension, view, nil, first) end
    return (contacts.end_all(dimension, node, joints.end_all(slot, first)))
  end

  return { get = get, set = set, leave = leave }
end

return bodies
