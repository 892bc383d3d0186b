---@meta native.audio
-- Generated from Neap's source; edits here are lost.

---@class native.audio
local native = {}

---The most effects at once, and the most buses.
---@return integer
---@return integer
function native.limits() end

---Starts a sound, and returns its voice.
---@param sound integer
---@param intro integer?
---@param is_music boolean
---@param is_looping boolean
---@param loop_start number
---@param loop_end number?
---@param bus integer
---@param priority number
---@param limit integer?
---@param fade_in number
---@return integer
function native.play(sound, intro, is_music, is_looping, loop_start, loop_end, bus, priority, limit, fade_in) end

---Changes a voice's settings.
---@param voice integer
---@param volume number
---@param pitch number
---@param pan number
---@param is_looping boolean
---@param is_paused boolean
function native.set(voice, volume, pitch, pan, is_looping, is_paused) end

---Ends a voice.
---@param voice integer
function native.stop(voice) end

---Fades a voice out, after which it has finished.
---@param voice integer
---@param seconds number
function native.fade_out(voice, seconds) end

---Moves a voice in its track.
---@param voice integer
---@param seconds number
function native.seek(voice, seconds) end

---A voice's position and duration in seconds; nil once it has ended.
---@param voice integer
---@return number?
---@return number?
function native.progress(voice) end

---Takes the oldest voice that has ended by itself, and says whether another took its place.
---@return integer?
---@return boolean
function native.next_ended() end

---Puts a voice at a node, or else at a point. `is_in_space` and `range` may be left to the cameras.
---@param voice integer
---@param node integer?
---@param x number
---@param y number
---@param near number
---@param range number?
---@param falloff number
---@param z number
---@param is_in_space boolean?
function native.place(voice, node, x, y, near, range, falloff, z, is_in_space) end

---Leaves a voice where its node is now.
---@param voice integer
function native.detach(voice) end

---Chooses the node that hears positional sounds; nil for the centre of the view.
---@param node integer?
function native.set_listener(node) end

---Changes a bus. Bus 0 is the master.
---@param bus integer
---@param volume number
---@param is_paused boolean
function native.set_bus(bus, volume, is_paused) end

---Sets the most effects at once.
---@param limit integer
function native.set_voice_limit(limit) end

---The number of effects that are playing or paused.
---@return integer
function native.voice_count() end

return native
