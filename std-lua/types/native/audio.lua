---@meta native.audio
-- Generated from Neap's source; edits here are lost.

---@class native.audio
local native = {}

---Starts a sound, and returns its voice.
---@param sound integer
---@param volume number
---@param pitch number
---@return integer
function native.play(sound, volume, pitch) end

---Ends a voice.
---@param voice integer
function native.stop(voice) end

---Holds a voice where it is, or lets it go on.
---@param voice integer
---@param is_paused boolean
function native.set_paused(voice, is_paused) end

---Whether a voice is playing or paused.
---@param voice integer
---@return boolean
function native.is_active(voice) end

return native
