local assets = require("core.assets")
local check = require("core.check")
local failure = require("core.failure")
local frame = require("core.frame")
local native = require("native.audio")
local scope = require("core.scope")

---Playing sounds.
---@class neap.audio
local audio = {}

---A factor on a sound's loudness, from 0 to 100.
---@alias neap.Volume number
check.define(
  "neap.Volume",
  "a number from 0 to 100",
  function(value) return type(value) == "number" and value >= 0 and value <= 100 end
)

---A factor on a sound's speed, from 0.01 to 100: 2 is an octave up, and half as long.
---@alias neap.Pitch number
check.define(
  "neap.Pitch",
  "a number from 0.01 to 100",
  function(value) return type(value) == "number" and value >= 0.01 and value <= 100 end
)

---@class neap.PlayOptions
---@field volume? neap.Volume 1 by default.
---@field pitch? neap.Pitch 1 by default.

local STATE, VOICE = scope.STATE, 5

local getters = {}
local Voice = scope.handle_class("a sound", {
  retime = function(voice) native.set_paused(voice[VOICE], voice[STATE] == "paused") end,
  stop = function(voice)
    -- The device runs behind the game, and may still have the end of a finished sound to play.
    if voice[STATE] ~= "done" then native.stop(voice[VOICE]) end
  end,
}, nil, getters)

-- The mixer knows of a sound's end before the next frame tells its handle.
function getters.active(voice) return scope.is_active(voice) and native.is_active(voice[VOICE]) end

---The handles that were active at the start of this frame, and those made since.
---@type table[]
local voices = {}

frame.add_once("input", function()
  local kept, first = 0, nil
  -- Ending a handle may run game code that plays another sound, so the end of the list can move.
  for _, voice in ipairs(voices) do
    if getters.active(voice) then
      kept = kept + 1
      voices[kept] = voice
    else
      first = scope.finish(voice, "done", first)
    end
  end
  for index = #voices, kept + 1, -1 do
    voices[index] = nil
  end
  failure.rethrow(first)
end)

---Starts a sound. It plays to its end, whatever happens to `neap.time.scale`, unless its handle stops it.
---@param sound string|neap.Asset A WAV, Ogg Vorbis, MP3 or FLAC file.
---@param options? neap.PlayOptions
---@return neap.Handle
function audio.play(sound, options)
  local volume, pitch = options and options.volume or 1, options and options.pitch or 1
  local id = native.play(assets.id(sound, "sound"), volume, pitch)
  local voice = setmetatable({ "running", false, false, false, id }, Voice)
  voices[#voices + 1] = voice
  return (scope.adopt(scope.ambient, voice))
end

return audio
