-- The models that move: their clips, morph weights and mounted children. Other models cost nothing in a frame.
--
-- Time moves on just before `update`. The host works a posture out when something asks for it, and else once, late in
-- the frame. A cross-fade is a stack of playbacks, each mixed over those below it by how far its own fade has come, so
-- one that is interrupted goes on from how the model stands.

local clock = require("core.clock")
local facts = require("models.facts")
local failure = require("core.failure")
local finish = require("animation.playback").finish
local frame = require("core.frame")
local markers = require("models.markers")
local native = require("native.models")
local playback = require("models.playback")
local scope = require("core.scope")
local sheet = require("native.sheet")
local slots = require("scene.slots")

local rigs = {}

---@class Rig
---@field node neap.Node
---@field model ModelFacts
---@field spec table A `neap.ModelAnimationSpec`, with its defaults.
---@field play ModelPlayback The current one.
---@field below ModelPlayback[] Those that it is taking over from, oldest first.
---@field morphs table<string, number>
---@field mounts? table<string, string>
---@field is_stale boolean Whether the host's posture is out of date.
---@field animation_view? table
---@field morphs_view? table

---The most playbacks below the current one. Past that, the oldest goes at once.
local MAX_BELOW = 8
local NONE = {}

---@type table<neap.Node, Rig>
local by_node = {}
rigs.by_node = by_node
---Oldest first. Those that have gone stay until the next frame.
---@type Rig[]
local all = {}

---@param rig Rig
---@return integer|false
local function living_slot(rig) return by_node[rig.node] == rig and rig.node[0] end

---A rig at rest.
---@param node neap.Node
---@param model ModelFacts
---@return Rig
function rigs.add(node, model)
  local play = playback.start(node, model, nil, NONE, 0)
  local rig = {
    node = node,
    model = model,
    spec = { speed = 1, fade = 0 },
    play = play,
    below = {},
    morphs = {},
    is_stale = true,
  }
  by_node[node], all[#all + 1] = rig, rig
  return rig
end

---Goes on from the same moments in another model, or another version of it.
---@param rig Rig
---@param model ModelFacts
function rigs.bind(rig, model)
  rig.model, rig.is_stale = model, true
  playback.bind(rig.play, model)
  for _, play in ipairs(rig.below) do
    playback.bind(play, model)
  end
end

local followed_changes = sheet.changes()

---Takes up the models that were edited.
function rigs.follow_assets()
  if followed_changes == sheet.changes() then return end
  followed_changes = sheet.changes()
  local warned = {}
  for _, rig in ipairs(all) do
    local model, play = living_slot(rig) and facts.of(rig.model.id), rig.play
    if model and model ~= rig.model then
      local was_playing = play.index
      rigs.bind(rig, model)
      if was_playing and not play.index and not warned[model] then
        warned[model] = true
        require("native.system").log("error", "a model is at rest, since " .. facts.lack(model, "clips", play.name))
      end
    end
  end
end

---Makes a clip that exists the current one.
---@param rig Rig
---@param name? string
---@param options neap.ModelAnimationOptions
---@param fade number
---@return table? handle Of the one before, which the caller is to cancel.
function rigs.start(rig, name, options, fade)
  local old, below = rig.play, rig.below
  old.is_over = not scope.is_active(old.handle or NONE)
  if fade > 0 then
    if #below == MAX_BELOW then table.remove(below, 1) end
    below[#below + 1] = old
  elseif below[1] then
    rig.below = {}
  end
  rig.play, rig.spec.clip, rig.is_stale = playback.start(rig.node, rig.model, name, options, fade), name, true
  return old.handle
end

---Brings the host's posture up to date.
---@param rig Rig
function rigs.pose(rig)
  if not rig.is_stale then return end
  local slot, below, top = rig.node[0], rig.below, rig.play
  rig.is_stale = false
  if not top.index and not below[1] and not next(rig.morphs) then return native.rest(slot) end
  for index = 1, #below + 1 do
    local play = below[index] or top
    native.mix(slot, play.index, playback.time(play, rig.spec), index > 1 and play.faded / play.fade or nil)
  end
  native.pose(slot)
  for name, weight in next, rig.morphs do
    for _, morph in ipairs(rig.model.morphs[name] or NONE) do
      native.set_weight(slot, morph, weight)
    end
  end
end

---@param rig Rig
local function place_mounts(rig)
  local slot = rig.node[0]
  local children = (slots.extras[slot] or NONE).children or NONE
  rigs.pose(rig)
  for mount, name in next, rig.mounts do
    local child, bone = children[mount], rig.model.bones[name]
    if child and bone then native.put_on_bone(slot, bone, child[0]) end
  end
end

---@param rig Rig
---@param seconds number
local function advance_fades(rig, seconds)
  local below, hidden = rig.below, 0
  for index = 1, #below + 1 do
    local play = below[index] or rig.play
    if below[index] and not play.is_over then playback.advance(play, rig.spec, seconds) end
    play.faded = play.faded + seconds
    if play.faded + clock.ROUNDING >= play.fade then hidden = index - 1 end
  end
  for _ = 1, hidden do
    table.remove(below, 1)
  end
end

---@param rig Rig
---@param slot integer
---@param first? Failure
---@return Failure?
local function advance(rig, slot, first)
  local play, spec = rig.play, rig.spec
  local is_playing = scope.is_active(play.handle or NONE)
  local rate = is_playing and scope.rate_of(play.handle) or not is_playing and rig.below[1] and slots.rate(slot)
  if not rate then return first end
  rig.is_stale = true
  if rig.below[1] then advance_fades(rig, clock.dt * rate) end
  local leg, from = play.leg, play.has_begun and play.elapsed or -1
  local has_finished = is_playing and playback.advance(play, spec, clock.dt * rate)
  play.has_begun = true
  if rig.mounts then place_mounts(rig) end
  if is_playing and spec.markers and spec.markers[play.name] then
    first = markers.announce(play, spec, leg, from, first)
  end
  if has_finished and scope.is_active(play.handle) then
    first = failure.attempt(first, nil, finish, play, spec.destroys)
  end
  return first
end

frame.add_once("tweens", function()
  rigs.follow_assets()
  local count, first = 0, nil
  for index = 1, #all do
    local rig = all[index]
    all[index] = nil
    if living_slot(rig) then
      count = count + 1
      all[count] = rig
    elseif by_node[rig.node] == rig then
      by_node[rig.node] = nil
    end
  end
  for index = 1, count do
    local rig = all[index]
    local slot = living_slot(rig)
    if slot then first = advance(rig, slot, first) end
  end
  failure.rethrow(first)
end)

frame.add_once("cameras", function()
  rigs.follow_assets()
  for index = 1, #all do
    local rig = all[index]
    if living_slot(rig) then (rig.mounts and place_mounts or rigs.pose)(rig) end
  end
end)

return rigs
