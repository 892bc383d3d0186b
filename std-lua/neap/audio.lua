local assets = require("core.assets")
local buses = require("audio.buses")
local check = require("core.check")
local definitions = require("core.definitions")
local native = require("native.audio")
local scope = require("core.scope")
local sounds = require("audio.sounds")
local strict = require("core.strict")

-- For its check of `neap.Node`.
require("scene.node")

---Effects, music and buses. Sound runs on real time, whatever `neap.time.scale` is.
---@class neap.audio
---@field current_music neap.Sound? What `music` last started, while that is active. Read-only.
---@field listener neap.Node? The node that hears positional sounds. While it is nil, the camera does.
---@field voice_count integer The effects that are playing or paused. Read-only.
---@field voice_limit neap.VoiceLimit The most effects at once; 256 at first.
local audio = {}

local MAX_VOICES = native.limits()

---A number of effects, from 1 to 256.
---@alias neap.VoiceLimit integer
check.define(
  "neap.VoiceLimit",
  ("a whole number from 1 to %d"):format(MAX_VOICES),
  function(value) return type(value) == "number" and value % 1 == 0 and value >= 1 and value <= MAX_VOICES end
)

---@class neap.PlayOptions
---@field volume? neap.Volume 1 by default.
---@field pitch? neap.Pitch 1 by default.
---@field pan? neap.Pan 0 by default.
---@field loop? boolean Whether it repeats until it is stopped.
---@field fade? neap.NonNegative Seconds over which it fades in.
---@field bus? string "sfx" by default.
---@field priority? number At a limit, a sound takes the place of one whose priority is no higher. 0 by default.
---@field limit? neap.VoiceLimit The most copies of this file that play at once.
---@field at? neap.Node|[number, number]|[number, number, number] The node that it follows, or its point in the world.
---@field space? "2d"|"3d" With a node as `at`. By default it is "3d" while a `camera3d` is on the screen.
---@field range? neap.Positive With `at`: from where it is silent. By default twice the screen's width, or 50 metres.
---@field near? neap.NonNegative With `at`: the distance up to which it is at full volume. 0 by default.
---@field falloff? neap.NonNegative With `at`: 1, the default, fades in a straight line; 2 drops faster at first.
---@field destroys? neap.Node A node that is destroyed when the sound ends, however it does.
---@field on_complete? fun(sound: neap.Sound) Called when it has finished, but not if it is cancelled or stolen.

---@class neap.MusicOptions
---@field intro? string|neap.Asset A file that is played once, before the first time round.
---@field loop? boolean True by default.
---@field loop_start? neap.NonNegative Where the loop goes back to, in seconds of the file. 0 by default.
---@field loop_end? neap.Positive Where it turns back. The end of the file by default.
---@field fade? neap.NonNegative Seconds over which it fades in, and the music before it fades out.
---@field volume? neap.Volume 1 by default.
---@field pitch? neap.Pitch 1 by default.
---@field pan? neap.Pan 0 by default.
---@field bus? string "music" by default.
---@field on_complete? fun(sound: neap.Sound) Called when it has finished, but not if it is cancelled or replaced.

local NO_OPTIONS = {}

---@param node neap.Node
local function destroy(node) node:destroy() end

---Starts an effect. It frees itself when it is over, so its handle need not be kept.
---@param sound string|neap.Asset A WAV, Ogg Vorbis, MP3 or FLAC file.
---@param options? neap.PlayOptions
---@return neap.Sound
function audio.play(sound, options)
  options = options or NO_OPTIONS
  local asset, loop = assets.id(sound, "sound"), options.loop or false
  local _, bus = buses.find(options.bus or "sfx", "neap.audio.play")
  local voice =
    native.play(asset, nil, false, loop, 0, nil, bus, options.priority or 0, options.limit, options.fade or 0)
  local handle = sounds.new(voice, asset, loop, options)
  if options.at then sounds.place(handle, options.at, options) end
  if options.destroys then scope.tie(handle, options.destroys, destroy) end
  return handle
end

---The music, oldest first. There is more than one only during a reload, which may yet be taken back.
---@type neap.Sound[]
local pieces = {}

---Streams a piece of music, in place of the one that is playing. A file that is broken leaves that one on.
---@param sound string|neap.Asset A WAV, Ogg Vorbis, MP3 or FLAC file.
---@param options? neap.MusicOptions
---@return neap.Sound
function audio.music(sound, options)
  options = options or NO_OPTIONS
  local asset, intro = assets.id(sound, "sound"), options.intro and assets.id(options.intro, "sound")
  local _, bus = buses.find(options.bus or "music", "neap.audio.music")
  local loop, fade = options.loop ~= false, options.fade or 0
  -- A statement that runs again because it was edited, as for another volume, keeps its place in the music.
  local old = definitions.on_commit and audio.current_music
  local time = old and old.asset == assets.by_id[asset] and old.time
  if time then fade = 0 end
  local voice = native.play(asset, intro, true, loop, options.loop_start or 0, options.loop_end, bus, 0, nil, fade)
  local handle = sounds.new(voice, asset, loop, options)
  if time then handle:seek(time) end
  pieces[#pieces + 1] = handle
  definitions.when_final(function(first)
    -- What wakes as the old music ends may start other music, which then takes this one's place in turn.
    while pieces[1] and pieces[1] ~= handle and scope.is_active(handle) do
      first = sounds.let_go(table.remove(pieces, 1), fade, first)
    end
    return first
  end)
  return handle
end

---A bus: "master", "music", "sfx", or one that has been added.
---@param name string
---@return neap.Bus
function audio.bus(name) return (buses.find(name, "neap.audio.bus")) end

---Adds a bus, unless there is one of that name, and returns it.
---@param name string
---@return neap.Bus
function audio.add_bus(name) return (buses.add(name)) end

local checkers = check.fields("neap.audio", "neap.audio")
local voice_limit = MAX_VOICES
---The listener, and the clean-up that forgets it when it is destroyed.
---@type neap.Node?, table?
local listener, listener_end

local getters = {
  listener = function() return listener end,
  voice_count = native.voice_count,
  voice_limit = function() return voice_limit end,
}

function getters.current_music()
  for index = #pieces, 1, -1 do
    if pieces[index].active then return pieces[index] end
  end
  return nil
end

local setters = {}

function setters.listener(_, node)
  checkers.listener(node)
  if listener_end then scope.dismiss(listener_end) end
  listener, listener_end = node, node and scope.defer(node, setters.listener)
  native.set_listener(node and node[0])
end

function setters.voice_limit(_, limit)
  checkers.voice_limit(limit)
  voice_limit = limit
  native.set_voice_limit(limit)
end

return setmetatable(audio, strict.class("neap.audio", {}, getters, setters))
