-- The views through which a game reaches a model's clips and morph weights. Each holds `{ node, the model's view }`.

local check = require("core.check")
local data = require("core.data")
local facts = require("models.facts")
local native = require("native.models")
local parts = require("scene.parts")
local playback = require("models.playback")
local rigs = require("models.rigs")
local scope = require("core.scope")
local strict = require("core.strict")

local animation = {}

---@class neap.ModelAnimationOptions
---@field loops? neap.Loops In place of the animation's.
---@field restart? boolean True starts the clip again if it is playing.
---@field destroys? boolean|neap.Node In place of the animation's.
---@field on_complete? fun(handle: neap.Handle) Called when the clip has finished, but not if another took its place.
---@field fade? neap.NonNegative In place of the animation's.
---@field direction? neap.ClipDirection In place of the animation's.

---Plays a model's clips. The node emits `animation_marker` with the marker and the clip, and `animation_finished` with
---the clip.
---@class neap.ModelAnimation: neap.ModelAnimationSpec
---@field duration number Of the current clip, in seconds. Read-only.
---@field playing neap.Handle? The current clip's handle, until it finishes or is cancelled. Read-only.
---@field package [integer] any
local Animation = {}

local OWNER = 2
local NONE, DEFAULTS = {}, { speed = 1, fade = 0 }

---@param view table
---@return Rig
local function rig_of(view)
  parts.slot_of(view[OWNER], "model")
  rigs.follow_assets()
  return rigs.by_node[view[1]]
end

---@param rig Rig
---@param time number
local function jump(rig, time)
  playback.jump(rig.play, rig.spec, time)
  rig.is_stale = true
end

---@param model ModelFacts
---@param markers table?
local function check_markers(model, markers)
  for clip in next, markers or NONE do
    facts.find(model, "clips", clip)
  end
end

local getters, setters, checkers = {}, {}, check.fields("Node.model.animation", "neap.ModelAnimationSpec")
for key in pairs(require("declared").type("neap.ModelAnimationSpec")) do
  getters[key] = function(view) return data.copy(rig_of(view).spec[key]) end
  setters[key] = function(view, value)
    local rig = rig_of(view)
    checkers[key](value)
    if value == nil then value = DEFAULTS[key] end
    if key == "time" then return jump(rig, value or 0) end
    if value == rig.spec[key] then return end
    if key == "clip" then
      if value then facts.find(rig.model, "clips", value) end
      return parts.cancel(rigs.start(rig, value, NONE, rig.spec.fade))
    end
    -- A new direction turns round on the spot.
    local time = playback.time(rig.play, rig.spec)
    if key == "markers" then check_markers(rig.model, value) end
    rig.spec[key] = data.copy(value)
    if key == "direction" then jump(rig, time) end
  end
end

function getters.time(view)
  local rig = rig_of(view)
  return (playback.time(rig.play, rig.spec))
end

function getters.duration(view) return rig_of(view).play.duration end

function getters.playing(view)
  local handle = rig_of(view).play.handle
  return handle and scope.is_active(handle) and handle or nil
end

local class = strict.class("a model's animation", Animation, getters, setters)
class.__ranges = check.ranges("neap.ModelAnimationSpec")
check.define(
  "neap.ModelAnimation",
  "a model's animation",
  function(value) return debug.getmetatable(value) == class end
)

---Starts a clip, and cancels the one before. If this clip is playing already, it goes on, with these options.
---@param clip string
---@param options? neap.ModelAnimationOptions
---@return neap.Handle # Awaiting it gives true when the clip finishes.
function Animation:play(clip, options)
  local rig = rig_of(self)
  local old, own = rig.play, data.copy(options) or NONE
  if old.name == clip and scope.is_active(old.handle) and not own.restart then
    local time = playback.time(old, rig.spec)
    if options then old.options = own end
    if playback.time(old, rig.spec) ~= time then jump(rig, time) end
    return old.handle
  end
  facts.find(rig.model, "clips", clip)
  local replaced = rigs.start(rig, clip, own, own.fade or rig.spec.fade)
  local handle = rig.play.handle --[[@as neap.Handle]]
  parts.cancel(replaced)
  return handle
end

local Morphs = strict.class("a set of morph weights", NONE, NONE)
local check_weight = check.checker("Node.model.morphs", "weight", "number?")

function Morphs.__index(view, name)
  local rig = rig_of(view)
  local morph = facts.find(rig.model, "morphs", name)[1]
  if rig.morphs[name] then return rig.morphs[name] end
  rigs.pose(rig)
  return (native.weight(rig.node[0], morph))
end

function Morphs.__newindex(view, name, weight)
  local rig = rig_of(view)
  facts.find(rig.model, "morphs", name)
  check_weight(weight)
  rig.morphs[name], rig.is_stale = weight, true
end

function Morphs.__pairs(view)
  local weights = {}
  for name in pairs(rig_of(view).model.morphs) do
    weights[name] = view[name]
  end
  return next, weights
end

---The same view each time, for as long as the node has a model.
---@param rig Rig
---@param owner table The model's view.
---@param key "animation_view"|"morphs_view"
---@return table
function animation.view(rig, owner, key)
  rig[key] = rig[key] or setmetatable({ rig.node, owner }, key == "morphs_view" and Morphs or class)
  return rig[key]
end

---Takes up a model's `animation`, `morphs` and `mounts` and keeps those tables, or raises and changes nothing. One that
---is the rig's own already is not checked, since the model may have lost what it names.
---@param node neap.Node
---@param id integer
---@param values table
---@return table? handle Of a clip that has been replaced.
function animation.apply(node, id, values)
  local model, rig, spec = facts.of(id), rigs.by_node[node], values.animation or {}
  local old = rig or NONE
  if type(spec) == "string" then spec = { clip = spec } end
  if spec ~= old.spec and spec.clip then facts.find(model, "clips", spec.clip) end
  if spec ~= old.spec then check_markers(model, spec.markers) end
  for name in next, values.morphs ~= old.morphs and values.morphs or NONE do
    facts.find(model, "morphs", name)
  end
  for _, name in next, values.mounts ~= old.mounts and values.mounts or NONE do
    facts.find(model, "bones", name)
  end

  local is_new, replaced = not rig, nil
  rig = rig or rigs.add(node, model)
  if rig.model ~= model then rigs.bind(rig, model) end
  if spec ~= rig.spec then
    local time = spec.time
    spec.speed, spec.fade, spec.time = spec.speed or DEFAULTS.speed, spec.fade or DEFAULTS.fade, nil
    rig.spec = spec
    if spec.clip ~= rig.play.name then replaced = rigs.start(rig, spec.clip, NONE, is_new and 0 or rig.spec.fade) end
    if time then jump(rig, time) end
  end
  rig.morphs, rig.mounts, rig.is_stale = values.morphs or {}, values.mounts, true
  return replaced
end

return animation
