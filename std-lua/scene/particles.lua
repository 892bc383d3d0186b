-- A node's particles in 2D.

local settings = require("particles.settings")

---A node's emitter. When it is not emitting and its last particle has died, it has finished, and the node emits
---`particles_finished`. Fields that are tables are read as copies: set the whole field to change one.
---@class neap.Particles: neap.ParticlesSpec
---@field count integer How many are alive. Read-only.
---@field playing neap.Handle? There until they finish. Cancelling it stops the emitter and clears them. Read-only.
---@field package [integer] any
local Particles = {}

local part = require("particles.emitters")({
  key = "particles",
  name = "neap.Particles",
  methods = Particles,
  defaults = { gravity = { 0, 0 } },
  settings = settings.on_plane,
})

---Makes particles at once, where the node is now, whether or not it is emitting.
---@param count neap.ParticleCount
---@return neap.Handle # The same as `playing`.
function Particles:emit(count) return (part.emit(self, count)) end

return part
