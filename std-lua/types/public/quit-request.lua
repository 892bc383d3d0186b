---@meta _
-- Generated from Neap's source; edits here are lost.

---The player's wish to close the window, which the `quit_requested` event hands to its listeners.
---@class neap.QuitRequest
local QuitRequest = {}

---Keeps the game running, for instance to ask about unsaved progress.
function QuitRequest:cancel() end
