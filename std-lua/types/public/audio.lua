---@meta _
-- Generated from Neap's source; edits here are lost.

---A number of effects, from 1 to 256.
---@alias neap.VoiceLimit integer

---A group of sounds. Every bus goes through the one named "master".
---@class neap.Bus
---@field name string Read-only.
---@field volume neap.Volume A factor on all its sounds. 1 at first.
---@field muted boolean Whether its sounds play on in silence.
---@field paused boolean Whether its sounds are held where they are.

---@class neap.MusicOptions
---@field intro string|neap.Asset? A file that is played once, before the first time round.
---@field loop boolean? True by default.
---@field loop_start neap.NonNegative? Where the loop goes back to, in seconds of the file. 0 by default.
---@field loop_end neap.Positive? Where it turns back. The end of the file by default.
---@field fade neap.NonNegative? Seconds over which it fades in, and the music before it fades out.
---@field volume neap.Volume? 1 by default.
---@field pitch neap.Pitch? 1 by default.
---@field pan neap.Pan? 0 by default.
---@field bus string? "music" by default.
---@field on_complete (fun(sound: neap.Sound))? Called when it has finished, but not if it is cancelled or replaced.

---@class neap.PlayOptions
---@field volume neap.Volume? 1 by default.
---@field pitch neap.Pitch? 1 by default.
---@field pan neap.Pan? 0 by default.
---@field loop boolean? Whether it repeats until it is stopped.
---@field fade neap.NonNegative? Seconds over which it fades in.
---@field bus string? "sfx" by default.
---@field priority number? At a limit, a sound takes the place of one whose priority is no higher. 0 by default.
---@field limit neap.VoiceLimit? The most copies of this file that play at once.
---@field at neap.Node|[number, number]|[number, number, number]? The node that it follows, or its point in the world.
---@field space "2d"|"3d"? With a node as `at`. By default it is "3d" while a `camera3d` is on the screen.
---@field range neap.Positive? With `at`: from where it is silent. By default twice the screen's width, or 50 metres.
---@field near neap.NonNegative? With `at`: the distance up to which it is at full volume. 0 by default.
---@field falloff neap.NonNegative? With `at`: 1, the default, fades in a straight line; 2 drops faster at first.
---@field destroys neap.Node? A node that is destroyed when the sound ends, however it does.
---@field on_complete (fun(sound: neap.Sound))? Called when it has finished, but not if it is cancelled or stolen.

---Effects, music and buses. Sound runs on real time, whatever `neap.time.scale` is.
---@class neap.audio
---@field current_music neap.Sound? What `music` last started, while that is active. Read-only.
---@field listener neap.Node? The node that hears positional sounds. While it is nil, the camera does.
---@field voice_count integer The effects that are playing or paused. Read-only.
---@field voice_limit neap.VoiceLimit The most effects at once; 256 at first.
neap.audio = {}

---Starts an effect. It frees itself when it is over, so its handle need not be kept.
---@param sound string|neap.Asset A WAV, Ogg Vorbis, MP3 or FLAC file.
---@param options neap.PlayOptions?
---@return neap.Sound
function neap.audio.play(sound, options) end

---Streams a piece of music, in place of the one that is playing. A file that is broken leaves that one on.
---@param sound string|neap.Asset A WAV, Ogg Vorbis, MP3 or FLAC file.
---@param options neap.MusicOptions?
---@return neap.Sound
function neap.audio.music(sound, options) end

---A bus: "master", "music", "sfx", or one that has been added.
---@param name string
---@return neap.Bus
function neap.audio.bus(name) end

---Adds a bus, unless there is one of that name, and returns it.
---@param name string
---@return neap.Bus
function neap.audio.add_bus(name) end
