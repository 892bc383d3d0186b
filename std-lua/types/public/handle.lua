---@meta _
-- Generated from Neap's source; edits here are lost.

---Something that runs over time. Each method is safe at any moment, twice, and from the thing's own callback.
---@class neap.Handle
---@field active boolean Whether it has not ended yet. A paused handle is active.
---@field paused boolean Whether `pause` is holding it.
local Handle = {}

---Ends it for good.
function Handle:cancel() end

---Holds it where it is.
function Handle:pause() end

---Lets it go on from where `pause` held it.
function Handle:resume() end
