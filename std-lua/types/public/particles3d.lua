---@meta _
-- Generated from Neap's source; edits here are lost.

---A node's emitter in 3D, whose particles face the camera. In all else it is like `neap.Particles`.
---@class neap.Particles3d: neap.Particles3dSpec
---@field count integer How many are alive. Read-only.
---@field playing neap.Handle? There until they finish. Cancelling it stops the emitter and clears them. Read-only.
local Particles3d = {}

---Makes particles at once, where the node is now, whether or not it is emitting.
---@param count neap.ParticleCount
---@return neap.Handle # The same as `playing`.
function Particles3d:emit(count) end
