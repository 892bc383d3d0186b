---@meta _
-- Generated from Neap's source; edits here are lost.

---Plays a model's clips. The node emits `animation_marker` with the marker and the clip, and `animation_finished` with
---the clip.
---@class neap.ModelAnimation: neap.ModelAnimationSpec
---@field duration number Of the current clip, in seconds. Read-only.
---@field playing neap.Handle? The current clip's handle, until it finishes or is cancelled. Read-only.
local ModelAnimation = {}

---Starts a clip, and cancels the one before. If this clip is playing already, it goes on, with these options.
---@param clip string
---@param options neap.ModelAnimationOptions?
---@return neap.Handle # Awaiting it gives true when the clip finishes.
function ModelAnimation:play(clip, options) end

---@class neap.ModelAnimationOptions
---@field loops neap.Loops? In place of the animation's.
---@field restart boolean? True starts the clip again if it is playing.
---@field destroys boolean|neap.Node? In place of the animation's.
---@field on_complete (fun(handle: neap.Handle))? Called when the clip has finished, but not if another took its place.
---@field fade neap.NonNegative? In place of the animation's.
---@field direction neap.ClipDirection? In place of the animation's.
