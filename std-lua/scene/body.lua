-- A node's body. Its motion is only in the host. Its other fields are kept here, and handed over after each change.

local check = require("core.check")
local colliders = require("physics.colliders")
local contacts = require("physics.contacts")
local data = require("core.data")
local declared = require("declared")
local failure = require("core.failure")
local joints = require("physics.joints")
local methods = require("physics.methods")
local native = require("native.bodies")
local parts = require("scene.parts")
local scene = require("native.scene")
local slots = require("scene.slots")
local stepping = require("physics.stepping")
local strict = require("core.strict")
local tree = require("scene.tree")

local body = {}

local NODE, VALUES, PLAN = 1, 2, methods.PLAN

local TYPES = { dynamic = 1, kinematic = 2, static = 3, character = 4 }
local FLOOR, WALL, CEILING = 1, 2, 3

local DEFAULTS = {
  __index = {
    type = "dynamic",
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
    step_height = 4,
  },
}

---The fields that colliders are made from.
local SHAPING =
  { type = true, colliders = true, layer = true, mask = true, friction = true, bounce = true, density = true }

---Hands a body to the host, or raises and changes nothing.
---@param slot integer
---@param values table
---@param has_colliders boolean
local function apply(slot, values, has_colliders)
  if has_colliders then colliders.hold(values) end
  native.set(
    slot,
    has_colliders,
    TYPES[values.type],
    values.mass,
    values.gravity_scale,
    values.damping,
    values.angular_damping,
    values.fixed_rotation,
    values.continuous,
    values.can_sleep,
    values.max_slope,
    values.step_height,
    values.top_down
  )
end

---@param specs neap.JointSpec[]?
local function check_joints(specs)
  for index = 1, specs and #specs or 0 do
    joints.check(("Node.body: 'joints[%d]'"):format(index), (specs --[[@as table]])[index])
  end
end

---Replaces the joints that came from a body's `joints`.
---@param view table
---@param specs? neap.JointSpec[]
---@param first? Failure
---@return Failure?
local function replan(view, specs, first)
  local old = view[PLAN]
  view[PLAN] = specs and specs[1] and view[NODE].alive and stepping.plan(view[NODE], specs) or false
  return old and stepping.abandon(old, first) or first
end

---@param view table
---@return integer
local function slot_of(view) return (parts.slot_of(view, "body")) end

local getters, setters, checkers = {}, {}, check.fields("Node.body", "neap.BodySpec")

for name in pairs(declared.type("neap.BodySpec")) do
  getters[name] = function(view)
    slot_of(view)
    return data.copy(view[VALUES][name])
  end
  setters[name] = function(view, value)
    local slot, values = slot_of(view), view[VALUES]
    local old, was_static = rawget(values, name), values.type == "static"
    checkers[name](value)
    if old == value then return end
    if name == "joints" then check_joints(value) end
    values[name] = data.copy(value)
    local ok, problem = pcall(apply, slot, values, SHAPING[name] or false)
    if not ok then
      values[name] = old
      error(problem, 0)
    end
    if was_static and values.type ~= "static" then scene.set_interpolated(slot, true) end
    if name == "joints" then failure.rethrow(replan(view, values.joints)) end
  end
end

function getters.velocity_x(view) return (native.velocity(slot_of(view))) end
function getters.velocity_y(view) return (select(2, native.velocity(slot_of(view)))) end
function getters.angular_velocity(view) return (select(3, native.velocity(slot_of(view)))) end
function getters.mass(view) return (native.mass(slot_of(view))) end
function getters.sleeping(view) return (native.is_sleeping(slot_of(view))) end
function getters.on_floor(view) return native.normal(slot_of(view), FLOOR) ~= nil end
function getters.on_wall(view) return native.normal(slot_of(view), WALL) ~= nil end
function getters.on_ceiling(view) return native.normal(slot_of(view), CEILING) ~= nil end
function getters.floor(view) return slots.handles[native.floor(slot_of(view))] end

function setters.velocity_x(view, value)
  checkers.velocity_x(value)
  native.set_velocity(slot_of(view), value or 0, nil, nil)
end

function setters.velocity_y(view, value)
  checkers.velocity_y(value)
  native.set_velocity(slot_of(view), nil, value or 0, nil)
end

function setters.angular_velocity(view, value)
  checkers.angular_velocity(value)
  native.set_velocity(slot_of(view), nil, nil, value or 0)
end

local Body = strict.class("a body", methods.Body, getters, setters)
Body.__ranges = check.ranges("neap.BodySpec")
check.define("neap.Body", "a body", function(value) return debug.getmetatable(value) == Body end)

---@param slot integer
---@return table?
function body.get(slot) return slots.extras[slot] and slots.extras[slot].body end

---@param slot integer
---@param view table
local function remove(slot, view)
  slots.extras[slot].body = nil
  local first = joints.end_all(slot, replan(view))
  -- What waited for a joint may have destroyed the node, or given it a body again.
  if view[NODE][0] and not body.get(slot) then native.remove(slot) end
  failure.rethrow(first)
end

---A body that takes the place of another keeps its motion, its contacts, and the joints from `join`.
---@param slot integer
---@param spec neap.BodySpec|false|nil
function body.set(slot, spec)
  local view = body.get(slot)
  if not spec then
    if view then remove(slot, view) end
    return
  end
  check_joints(spec.joints)
  local values, own = setmetatable(data.copy(spec), DEFAULTS), slots.extras_of(slot)
  apply(slot, values, true)
  native.set_velocity(slot, spec.velocity_x, spec.velocity_y, spec.angular_velocity)
  if values.type ~= "static" and not (view and view[VALUES].type ~= "static") then
    scene.set_interpolated(slot, true)
  end
  view = view or setmetatable({ slots.handles[slot], values, false }, Body)
  view[VALUES], own.body, own.has_had_body, tree.has_bodies = values, view, true, true
  if slots.dying[slot] then native.retire(slot) end
  failure.rethrow(replan(view, values.joints))
end

---Takes a node that is being destroyed out of the simulation, and ends its joints and contacts.
---@param node neap.Node
---@param first Failure?
---@return Failure?
function body.leave(node, first)
  local slot = node[0]
  local view = body.get(slot)
  native.retire(slot)
  if view and view[PLAN] then first = replan(view, nil, first) end
  return (contacts.end_all(node, joints.end_all(slot, first)))
end

return body
