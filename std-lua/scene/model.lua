-- A node's model. What it shows is in models/looks.lua, and how it moves in the rest of models/.

local animation = require("models.animation")
local assets = require("core.assets")
local check = require("core.check")
local data = require("core.data")
local facts = require("models.facts")
local looks = require("models.looks")
local native = require("native.models")
local parts = require("scene.parts")
local rigs = require("models.rigs")
local slots = require("scene.slots")
local strict = require("core.strict")
local written_out = require("models.spec").written_out

---A node's model. Fields that are tables are read as copies, but for `animation` and `morphs`: set the whole field to
---change one. Setting `source` takes the `shape` away, and the other way round.
---@class neap.Model: neap.ModelSpec
---@field animation neap.ModelAnimation Always there. Set a spec to replace all its fields.
---@field morphs table<string, number> Each weight can be read, set and tweened. Nil gives it back to the clips.
---@field package [integer] any
local Model = {}

local NODE = 1

---The rig of a view's model, which is made if need be.
---@param view table
---@return Rig
local function rig_of(view)
  local slot = parts.slot_of(view, "model")
  return rigs.by_node[view[NODE]] or rigs.add(view[NODE], facts.of(looks.id(slot)))
end

local getters, setters, checkers = {}, {}, check.fields("Node.model", "neap.ModelSpec")

for name in pairs(looks.fields) do
  getters[name] = function(view) return (looks.read(parts.slot_of(view, "model"), name)) end
  setters[name] = function(view, value)
    local slot = parts.slot_of(view, "model")
    checkers[name](value)
    looks.write(slot, name, value)
    local rig = (name == "source" or name == "shape") and rigs.by_node[view[NODE]]
    if rig then rigs.bind(rig, facts.of(looks.id(slot))) end
  end
end

function getters.animation(view) return (animation.view(rig_of(view), view, "animation_view")) end
function getters.morphs(view) return (animation.view(rig_of(view), view, "morphs_view")) end

function getters.mounts(view)
  parts.slot_of(view, "model")
  return rigs.by_node[view[NODE]] and data.copy(rigs.by_node[view[NODE]].mounts)
end

for _, name in ipairs({ "animation", "morphs", "mounts" }) do
  setters[name] = function(view, value)
    local rig = rig_of(view)
    checkers[name](value)
    local motion = { animation = rig.spec, morphs = rig.morphs, mounts = rig.mounts }
    motion[name] = data.copy(value)
    parts.cancel(animation.apply(view[NODE], rig.model.id, motion))
  end
end

local class = strict.class("a model", Model, getters, setters)
class.__ranges = check.ranges("neap.ModelSpec")
function class.__tween_start(view, name, goal) return (looks.tween_start(parts.slot_of(view, "model"), name, goal)) end
check.define("neap.Model", "a node's model", function(value) return debug.getmetatable(value) == class end)

---Where one of the model's bones is in the world, as the model stands now.
---@param name string
---@return number x
---@return number y
---@return number z
function Model:bone_position(name)
  local rig = rig_of(self)
  rigs.follow_assets()
  rigs.pose(rig)
  local x, y, z = native.bone_position(rig.node[0], facts.find(rig.model, "bones", name))
  return x, y, z
end

---@type Part
local part = {} ---@diagnostic disable-line: missing-fields

function part.get(slot)
  if not looks.has(slot) then return nil end
  local own = slots.extras_of(slot)
  own.model = own.model or setmetatable({ slots.handles[slot] }, class)
  return own.model
end

---@param slot integer
local function remove(slot)
  local rig = rigs.by_node[slots.handles[slot]]
  rigs.by_node[slots.handles[slot]] = nil
  looks.remove(slot)
  if slots.extras[slot] then slots.extras[slot].model = nil end
  parts.cancel(rig and rig.play.handle)
end

function part.set(slot, form)
  local node, spec, replaced = slots.handles[slot], written_out(form), nil
  if not spec then return remove(slot) end
  -- All that can fail comes before the first change.
  local id = looks.id_of(spec.source, spec.shape, spec.size)
  if spec.image then assets.id(spec.image, "image") end
  if spec.animation or spec.morphs or spec.mounts or rigs.by_node[node] then
    local motion = data.copy({ animation = spec.animation, morphs = spec.morphs, mounts = spec.mounts })
    replaced = animation.apply(node --[[@as neap.Node]], id, motion)
  end
  looks.set(slot, spec, id)
  parts.cancel(replaced)
end

return part
