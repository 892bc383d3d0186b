---@meta _
-- Generated from Neap's source; edits here are lost.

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
local Sound = {}

---Goes on from another place, exact to the sample. Past the end, it finishes or goes round its loop.
---@param time neap.NonNegative As the field counts it.
function Sound:seek(time) end

---Lets it fall silent, after which it has finished. A paused sound finishes at once.
---@param seconds neap.NonNegative
---@return neap.Sound # The same sound, to await.
function Sound:fade_out(seconds) end
