-- The handles of playing sounds, and the step of the frame that ends them.

local assets = require("core.assets")
local check = require("core.check")
local events = require("core.events")
local failure = require("core.failure")
local frame = require("core.frame")
local native = require("native.audio")
local scope = require("core.scope")

local sounds = {}

---A factor on a sound's speed, from 0.01 to 100: 2 is an octave up, and half as long.
---@alias neap.Pitch number
check.define_range("neap.Pitch", 0.01, 100)

---From -1 (left only) to 1 (right only). The far side is turned down, and the near side stays as it is.
---@alias neap.Pan number
check.define_range("neap.Pan", -1, 1)

local STATE = scope.STATE
local VOICE, ASSET, VOLUME, PITCH, PAN, LOOP, DURATION, NODE, ON_COMPLETE, IS_STOLEN = 5, 6, 7, 8, 9, 10, 11, 12, 13, 14

---An effect or a piece of music that is playing. It is safe to use after it has ended. Awaiting it
---gives true if it finished, and otherwise nil and "cancelled" or "stolen".
---@class neap.Sound: neap.Handle
---@field volume neap.Volume This and the next three can be set while it plays.
---@field pitch neap.Pitch
---@field pan neap.Pan
---@field loop boolean Turning it off lets the sound play on to the end of its file.
---@field time number Seconds into the sound, its intro included; `duration` once it has ended. Read-only.
---@field duration number Seconds at pitch 1, its intro included. Read-only.
---@field asset neap.Asset Its file. Read-only.
---@field package [integer] any
local Sound = {}

---Goes on from another place, exact to the sample. Past the end, it finishes or goes round its loop.
---@param time neap.NonNegative As the field counts it.
function Sound:seek(time) native.seek(self[VOICE], time) end

---Lets it fall silent, after which it has finished. A paused sound finishes at once.
---@param seconds neap.NonNegative
---@return neap.Sound # The same sound, to await.
function Sound:fade_out(seconds)
  native.fade_out(self[VOICE], seconds)
  return self
end

---The handles that have not ended, by voice.
---@type table<integer, table>
local by_voice = {}

---@param sound table
local function send(sound)
  native.set(sound[VOICE], sound[VOLUME], sound[PITCH], sound[PAN], sound[LOOP], sound[STATE] == "paused")
end

local checkers, getters, setters = check.fields("a sound", "neap.Sound"), {}, {}
for name, field in pairs({ volume = VOLUME, pitch = PITCH, pan = PAN, loop = LOOP }) do
  getters[name] = function(sound) return sound[field] end
  setters[name] = function(sound, value)
    checkers[name](value)
    sound[field] = value
    if scope.is_active(sound) then send(sound) end
  end
end

function getters.time(sound) return scope.is_active(sound) and native.progress(sound[VOICE]) or sound[DURATION] end
function getters.duration(sound) return select(2, native.progress(sound[VOICE])) or sound[DURATION] end
function getters.asset(sound) return assets.by_id[sound[ASSET]] end

local class = scope.handle_class("a sound", {
  retime = send,
  stop = function(sound)
    if by_voice[sound[VOICE]] then native.stop(sound[VOICE]) end
    by_voice[sound[VOICE]] = nil
  end,
  outcome = function(sound)
    if sound[STATE] == "done" then return true end
    return nil, sound[IS_STOLEN] and "stolen" or sound[STATE]
  end,
}, Sound, getters, setters)
class.__ranges = check.ranges("neap.Sound")
check.define("neap.Sound", "a sound", function(value) return debug.getmetatable(value) == class end)

-- The mixer knows of a sound's end before the next frame tells its handle.
function getters.active(sound) return scope.is_active(sound) and native.progress(sound[VOICE]) ~= nil end

---Makes the handle of a voice that has just started.
---@param voice integer
---@param asset integer
---@param loop boolean
---@param options neap.PlayOptions|neap.MusicOptions
---@return neap.Sound
function sounds.new(voice, asset, loop, options)
  local _, duration = native.progress(voice)
  -- stylua: ignore
  local sound = setmetatable({
    "running", false, false, false, voice, asset, options.volume or 1, options.pitch or 1, options.pan or 0, loop,
    duration or 0, false, options.on_complete or false, false,
  }, class)
  by_voice[voice] = sound
  send(sound)
  return (scope.adopt(scope.ambient, sound))
end

---@param sound table
local function leave_behind(sound)
  native.detach(sound[VOICE])
  sound[NODE] = false
  setters.loop(sound, false)
end

---Makes a sound follow a node or stay at a point.
---@param sound table
---@param at table
---@param options neap.PlayOptions
function sounds.place(sound, at, options)
  local node = getmetatable(at) == "a node" and at
  local slot, x, y = node and at[0] or nil, node and 0 or at[1], node and 0 or at[2]
  local z, is_in_space = not node and at[3] or 0, options.space and options.space == "3d"
  if not node then is_in_space = at[3] ~= nil end
  native.place(sound[VOICE], slot, x, y, options.near or 0, options.range, options.falloff or 1, z, is_in_space)
  sound[NODE] = node
  if node then scope.tie(node, sound, leave_behind) end
end

---Cancels a sound, but lets it fade out.
---@param sound table
---@param seconds number
---@param first? Failure
---@return Failure?
function sounds.let_go(sound, seconds, first)
  native.fade_out(sound[VOICE], seconds)
  by_voice[sound[VOICE]] = nil
  return scope.finish(sound, "cancelled", first)
end

---@param sound table
local function announce(sound)
  local node, on_complete = sound[NODE], sound[ON_COMPLETE]
  local first = on_complete and failure.attempt(nil, nil, on_complete, sound) or nil
  if node then first = failure.attempt(first, nil, events.emit, node, "sound_finished", sound) end
  failure.rethrow(failure.attempt(first, nil, events.emit, events.game, "sound_finished", sound))
end

---The sounds that had ended when this frame began, oldest first.
local ended, ended_count, told_count = {}, 0, 0

frame.add("input", {
  begin = function()
    ended_count, told_count = 0, 0
    local voice, is_stolen = native.next_ended()
    while voice do
      local sound = by_voice[voice]
      if sound then
        ended_count, sound[IS_STOLEN] = ended_count + 1, is_stolen
        ended[ended_count] = sound
      end
      voice, is_stolen = native.next_ended()
    end
  end,
  run = function()
    while told_count < ended_count do
      told_count = told_count + 1
      local sound = ended[told_count]
      ended[told_count] = false
      if sound[IS_STOLEN] then
        failure.rethrow(scope.finish(sound, "cancelled"))
      elseif scope.is_active(sound) then
        scope.complete(sound, announce)
      end
    end
  end,
})

return sounds
