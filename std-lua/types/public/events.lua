---@meta _
-- Generated from Neap's source; edits here are lost.

---The game's events. The engine emits `focus(focused)`, `resize(width, height)` with the window's
---size in logical pixels, `quit_requested(request)`, `sound_finished(sound)` and, in a shipped game,
---`error(message, traceback, culprit)`. The manual's page on input lists those of keys, fingers and pads.
---@class neap.events
neap.events = {}

---Listens to an event until the handle is cancelled. Inside a manager or a component, prefer
---`self:on`, which ends with it.
---@param event string
---@param callback function
---@return neap.Handle
function neap.events.on(event, callback) end

---Calls the event's listeners now, in the order in which they subscribed. If one fails, the others
---still run, and its error is then raised here.
---@param event string
---@param ... any
function neap.events.emit(event, ...) end
