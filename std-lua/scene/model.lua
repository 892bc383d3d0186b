-- A node's model: what it shows. How it moves is in models/.

local animation = require("models.animation")
local assets = require("core.assets")
local check = require("core.check")
local color = require("core.color")
local facts = require("models.facts")
local failure = require("core.failure")
local native = require("native.models")
local parts = require("scene.parts")
local rigs = require("models.rigs")
local slots = require("scene.slots")
local written_out = require("models.spec").written_out

---A node's model. Fields that are tables are read as copies, but for `animation` and `morphs`: set the whole field to
---change one. Setting `source` takes the `shape` away, and the other way round.
---@class neap.Model3d: neap.ModelSpec
---@field source neap.Asset?
---@field animation neap.ModelAnimation Always there. Set a spec to replace all its fields.
---@field morphs table<string, number> Each weight can be read, set and tweened. Nil gives it back to the clips.
---@field package [integer] any
local Model = {}

local SHAPES = { box = 1, sphere = 2, plane = 3, capsule = 4, cylinder = 5 }
local NONE = {}

---@param size number|number[]
---@param shape? string
---@return number x, number y, number z
local function unpack_size(size, shape)
  if type(size) == "table" then return size[1], size[2], size[3] end
  return size, shape == "capsule" and 2 * size or size, size
end

---@param slot integer
---@param values table A `neap.ModelSpec`. `had_shape` is there once it has been applied.
---@return table? replaced_handle
local function apply(slot, values)
  local source, shape = values.source, values.shape
  if source and shape and values.had_shape ~= nil then
    source, shape = values.had_shape and source or nil, not values.had_shape and shape or nil
  end
  if source and shape or not (source or shape) then failure.raise("a model needs either 'source' or 'shape'") end
  local x, y, z = unpack_size(values.size, shape)
  local id = shape and native.shape(SHAPES[shape], x, y, z) or assets.id(source --[[@as string]], "model")
  local image = values.image and assets.id(values.image, "image")
  local node, replaced = slots.handles[slot], nil
  if values.animation or values.morphs or values.mounts or rigs.by_node[node] then
    replaced = animation.apply(node --[[@as neap.Node]], id, values)
  end
  values.source, values.shape, values.had_shape = source and assets.by_id[id], shape, shape ~= nil
  values.image = image and assets.by_id[image]
  if type(values.emissive) == "string" then values.emissive = { color.unpack(values.emissive) } end
  local tint, tiling, glow = values.color, values.tiling or NONE, values.emissive or NONE
  -- stylua: ignore
  native.set(
    slot, id, x, shape == "plane" and 1 or y, z, tint[1], tint[2], tint[3], tint[4], values.shadow,
    image, values.filter == "nearest", tiling[1], tiling[2] or 0, values.metallic, values.roughness,
    glow[1], glow[2] or 0, glow[3] or 0, values.unlit, values.double_sided
  )
  return replaced
end

---The rig of a view's model, which is made if need be.
---@param view table
---@return Rig
local function rig_of(view)
  local node = slots.handles[parts.slot_of(view, "model")]
  if not rigs.by_node[node] then view.morphs = NONE end
  return rigs.by_node[node]
end

local part, class = parts.define({
  key = "model",
  spec_type = "neap.ModelSpec",
  methods = Model,
  defaults = { color = "#ffffff", filter = "linear", shadow = true, size = 1 },
  getters = {
    animation = function(view) return (animation.view(rig_of(view), view, "animation_view")) end,
    morphs = function(view) return (animation.view(rig_of(view), view, "morphs_view")) end,
  },
  apply = apply,
  remove = function(slot)
    local rig = rigs.by_node[slots.handles[slot]]
    rigs.by_node[slots.handles[slot]] = nil
    native.remove(slot)
    return rig and rig.play.handle
  end,
})
check.define("neap.Model3d", "a node's model", function(value) return debug.getmetatable(value) == class end)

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

return { get = part.get, set = function(slot, form) part.set(slot, written_out(form)) end }
