---@meta native.embedding
-- Generated from Neap's source; edits here are lost.

---@class native.embedding
local native = {}

---Calls a function of the host program. Gives the list of its results and their count, or else the place of an
---argument that is not plain data, the path inside that, and what is there.
---@param index integer
---@param arguments table
---@param count integer
---@return any
---@return integer
---@return integer?
---@return string?
---@return any?
function native.call(index, arguments, count) end

---Keeps an event for the host program, unless an argument is not plain data; then it gives what `call` does.
---@param event string
---@param arguments table
---@param count integer
---@return integer?
---@return string?
---@return any?
function native.hear(event, arguments, count) end

---Takes the frame's next event from the host program: its name, the list of its arguments, and their count.
---@return string?
---@return any
---@return integer
function native.next_event() end

return native
