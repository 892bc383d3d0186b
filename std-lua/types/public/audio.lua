---@meta _
-- Generated from Neap's source; edits here are lost.

---A factor on a sound's speed, from 0.01 to 100: 2 is an octave up, and half as long.
---@alias neap.Pitch number

---A factor on a sound's loudness, from 0 to 100.
---@alias neap.Volume number

---@class neap.PlayOptions
---@field volume neap.Volume? 1 by default.
---@field pitch neap.Pitch? 1 by default.

---Playing sounds.
---@class neap.audio
neap.audio = {}

---Starts a sound. It plays to its end, whatever happens to `neap.time.scale`, unless its handle stops it.
---@param sound string|neap.Asset A WAV, Ogg Vorbis, MP3 or FLAC file.
---@param options neap.PlayOptions?
---@return neap.Handle
function neap.audio.play(sound, options) end
