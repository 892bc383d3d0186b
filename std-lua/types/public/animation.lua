---@meta _
-- Generated from Neap's source; edits here are lost.

---Shows the frames of a sheet on its node's sprite. The node emits `animation_frame` with the frame and the clip, and
---`animation_finished` with the clip. Fields that are tables are read as copies: set the whole field to change one.
---@class neap.Animation: neap.AnimationSpec
---@field playing neap.Handle? The current clip's handle, until it finishes or is cancelled. Read-only.
local Animation = {}

---Starts a clip, and cancels the one before. If this clip is playing already, it goes on, with these options.
---@param clip string? All frames if nil.
---@param options neap.AnimationOptions?
---@return neap.Handle # Awaiting it gives true when the clip finishes.
function Animation:play(clip, options) end

---Where one of the sheet's slices is in the frame that shows: in the node's space, with the sprite's pivot and flips.
---Nil if it is not in this frame.
---@param name string
---@return number? x
---@return number? y
---@return number? width
---@return number? height
---@return number? # pivot_x Of the slice's pivot, or else of its middle.
---@return number? pivot_y
function Animation:slice(name) end

---@class neap.AnimationOptions
---@field loops neap.Loops? In place of the animation's and the clip's.
---@field restart boolean? True starts the clip again if it is playing.
---@field destroys boolean|neap.Node? In place of the animation's.
---@field on_complete (fun(handle: neap.Handle))? Called when the clip has finished, but not if another took its place.
