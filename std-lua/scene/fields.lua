-- The fields of a node, other than its pose. Getters and setters take the slot.

local check = require("core.check")
local failure = require("core.failure")
local names = require("scene.names")
local native = require("native.scene")
local slots = require("scene.slots")
local tree = require("scene.tree")

---A thing in the scene. One node has one handle, so `==` and use as a table key work.
---@class neap.Node
---@field x number Rightward, in its parent's space.
---@field y number Downward, in its parent's space.
---@field rotation number In radians, clockwise.
---@field scale_x number
---@field scale_y number
---@field alpha number From 0 to 1. Multiplies the alpha of all that its subtree draws.
---@field visible boolean False hides the subtree.
---@field active boolean False hides and pauses the subtree.
---@field paused boolean True stops the subtree's updates and timers. It is still drawn.
---@field time_scale neap.TimeScale Multiplies the speed of the subtree's time.
---@field layer neap.Layer? Higher layers are drawn on top. Unless it is set, it is the parent's.
---@field z_index number Orders nodes within a layer. It is added to the parent's.
---@field y_sort boolean True draws the children in order of their y in the world, each with its subtree.
---@field interpolate boolean True draws the node between fixed steps, for what moves in `fixed_update`.
---@field name string? Unique in the game, for `neap.scene.find`.
---@field mount string? Unique among its siblings, for `child`.
---@field parent neap.Node? Nil at the top of the tree. A node that changes parent keeps its own x, y and so on.
---@field scene neap.Node? The nearest scene that holds it, or that it is. Read-only.
---@field alive boolean False once `destroy` has begun. Read-only.
---@field sprite neap.Sprite Like each part: nil if it has none. Set a spec to give it one, or nil to take it away.
---@field animation neap.Animation
---@field shape neap.Shape
---@field tilemap neap.Tilemap
---@field model neap.Model3d
---@field text neap.Text
---@field particles neap.Particles
---@field camera neap.Camera
---@field area neap.Area
---@field material neap.Material
---@field post_effect neap.PostEffect
---@field body neap.Body

---A whole number between -1,000,000 and 1,000,000.
---@alias neap.Layer integer
check.define(
  "neap.Layer",
  "a whole number between -1000000 and 1000000",
  function(value) return type(value) == "number" and value % 1 == 0 and math.abs(value) <= 1e6 end
)

local handles, extras = slots.handles, slots.extras
local getters, setters, checkers = {}, {}, check.fields("Node", "neap.Node")

function getters.visible(slot) return (native.settings(slot)) end
function getters.active(slot) return (select(2, native.settings(slot))) end
function getters.paused(slot) return (select(3, native.settings(slot))) end
function getters.y_sort(slot) return (select(4, native.settings(slot))) end
function getters.layer(slot) return (select(3, native.inherited(slot))) end
function getters.z_index(slot) return (select(6, native.settings(slot))) end
function getters.time_scale(slot) return (select(7, native.settings(slot))) end

---@param slot integer
---@param key string
---@param value any
local function change_setting(slot, key, value)
  local visible, active, paused, y_sort, layer, z_index, time_scale = native.settings(slot)
  local rate = slots.rate(slot)
  if key == "visible" then visible = value end
  if key == "active" then active = value end
  if key == "paused" then paused = value end
  if key == "y_sort" then y_sort = value end
  if key == "layer" then layer = value end
  if key == "z_index" then z_index = value end
  if key == "time_scale" then time_scale = value end
  native.set_settings(slot, visible, active, paused, y_sort, layer, z_index, time_scale)
  if rate ~= slots.rate(slot) then tree.retime(slot) end
end

for _, key in ipairs({ "visible", "active", "paused", "y_sort", "layer", "z_index", "time_scale" }) do
  setters[key] = function(slot, value) change_setting(slot, key, value) end
end

getters.interpolate, setters.interpolate = native.is_interpolated, native.set_interpolated

function getters.name(slot) return extras[slot] and extras[slot].name end
function setters.name(slot, name)
  if not slots.dying[slot] then names.set_name(slot, name) end
end

function getters.mount(slot) return extras[slot] and extras[slot].mount end
function setters.mount(slot, mount)
  if not slots.dying[slot] then names.set_mount(slot, mount) end
end

function getters.parent(slot) return handles[native.parent(slot)] end
function setters.parent(slot, parent) tree.set_parent(slot, parent and parent[0] or 0) end

function getters.alive(slot) return not slots.dying[slot] end

function getters.scene(slot)
  while slot ~= 0 and not (extras[slot] and extras[slot].scene) do
    slot = native.parent(slot)
  end
  return handles[slot]
end

---What a node can have, beyond components. Each has a key in the spec, and a module that loads on first use.
---@class Part
---@field get fun(slot: integer): table?
---@field set fun(slot: integer, spec: table|false|nil) Replaces the whole part, or takes it away.

local PARTS = {
  sprite = "neap.SpriteSpec",
  shape = "neap.ShapeSpec",
  text = "neap.TextSpec",
  camera = "neap.CameraSpec",
  body = "neap.BodySpec",
  area = "neap.AreaSpec",
  material = "neap.MaterialSpec",
  post_effect = "neap.PostEffectSpec",
}

PARTS.animation = "neap.AnimationSpec"
PARTS.model = "neap.ModelForm"
PARTS.particles = "neap.ParticlesSpec"
PARTS.tilemap = "neap.TilemapSpec"

---@param slot integer
---@param part Part
local function take_away(slot, part)
  local node, view, player = handles[slot], part.get(slot), package.loaded["tween.player"]
  local first = failure.attempt(nil, nil, part.set, slot, nil)
  failure.rethrow(view and player and player.unlink_part(node, view, first) or first)
end

for key, spec_type in pairs(PARTS) do
  local part, check_spec
  local function load_part()
    part = require("scene." .. key)
    return part
  end
  getters[key] = function(slot) return ((part or load_part()).get(slot)) end
  setters[key] = function(slot, spec)
    if not part then load_part() end
    if spec then
      part.set(slot, spec)
    else
      take_away(slot, part)
    end
  end
  checkers[key] = function(spec)
    check_spec = check_spec or check.checker("Node", key, spec_type)
    if spec then check_spec(spec) end
  end
end

return { getters = getters, setters = setters, checkers = checkers }
