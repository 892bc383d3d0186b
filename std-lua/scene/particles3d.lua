-- A node's particles in 3D.

local settings = require("particles.settings")

---A node's emitter in 3D, whose particles face the camera. In all else it is like `neap.Particles`.
---@class neap.Particles3d: neap.Particles3dSpec
---@field count integer How many are alive. Read-only.
---@field playing neap.Handle? There until they finish. Cancelling it stops the emitter and clears them. Read-only.
---@field package [integer] any
local Particles3d = {}

local part = require("particles.emitters")({
  key = "particles3d",
  name = "neap.Particles3d",
  methods = Particles3d,
  defaults = { gravity = { 0, 0, 0 } },
  settings = settings.in_space,
})

---Makes particles at once, where the node is now, whether or not it is emitting.
---@param count neap.ParticleCount
---@return neap.Handle # The same as `playing`.
function Particles3d:emit(count) return (part.emit(self, count)) end

return part
