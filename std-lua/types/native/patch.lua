---@meta native.patch
-- Generated from Neap's source; edits here are lost.

---@class native.patch
local native = {}

---The version that is playing, the one that was shipped, and the URL in game.toml.
---@return string
---@return string
---@return string?
function native.settings() end

---Queues a check for an update, and gives its job's number.
---@param origin table
---@param again boolean
---@return integer
function native.check(origin, again) end

---Queues the download of what a check found.
---@param origin table
---@param release string
---@param size number
---@return integer
function native.download(origin, release, size) end

---Ends the game after this frame, and asks for it to be started again.
function native.restart() end

---Queues a rollback.
---@return integer
function native.roll_back() end

return native
