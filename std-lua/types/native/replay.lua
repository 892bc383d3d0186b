---@meta native.replay
-- Generated from Neap's source; edits here are lost.

---@class native.replay
local native = {}

---What the game is to see of `own`, which the machine's time zone and language have made of `subject`.
---@param subject string
---@param own string
---@return string
function native.calendar(subject, own) end

---What the game is to see of the size of its heap.
---@param kilobytes number
---@return number
function native.memory(kilobytes) end

---Begins to play a recording. Gives its number of frames, its seed and its arguments.
---@param path string
---@return integer
---@return number
---@return string[]
function native.begin(path) end

---Records Lua that has been run by hand among the game's globals, for a replay to run again.
---@param code string
function native.add_command(code) end

---Records that the game was changed in a way that a replay lacks, in words that follow "the recorded run".
---@param words string
function native.add_change_by_hand(words) end

---The Lua that was run by hand after the frame that has been played.
---@return string[]
function native.take_commands() end

---Lets the recording's next input into the next frame. Gives whether it has a host program's events.
---@return boolean
function native.advance() end

---Says so if the scene is not the recorded one.
---@return string?
function native.check() end

---Hands the game back to the spec.
function native.finish() end

return native
