-- A node's particles. The host makes and moves them; here are their fields, their handle and their end.

local check = require("core.check")
local clock = require("core.clock")
local events = require("core.events")
local failure = require("core.failure")
local frame = require("core.frame")
local native = require("native.particles")
local parts = require("scene.parts")
local scope = require("core.scope")
local settings = require("particles.settings")
local slots = require("scene.slots")

---A node's emitter. When it is not emitting and its last particle has died, it has finished, and the node emits
---`particles_finished`. Fields that are tables are read as copies: set the whole field to change one.
---@class neap.Particles: neap.ParticlesSpec
---@field count integer How many are alive. Read-only.
---@field playing neap.Handle? There until they finish. Cancelling it stops the emitter and clears them. Read-only.
---@field package [integer] any
local Particles = {}

---@alias Emitter { slot: integer, spec: neap.ParticlesSpec, handle: table|false }

local EMITTER = 5

---By slot.
---@type table<integer, Emitter>
local emitters = {}
local emitter_count = 0

local Handle = scope.handle_class("a run of particles", {
  retime = function(handle)
    local slot = handle[EMITTER].slot
    if emitters[slot] == handle[EMITTER] then native.set_paused(slot, handle[scope.STATE] == "paused") end
  end,
  stop = function(handle)
    local emitter = handle[EMITTER]
    emitter.handle = false
    if emitters[emitter.slot] ~= emitter then return end
    native.clear(emitter.slot)
    native.set_paused(emitter.slot, false)
  end,
})

---The handle of an emitter that is busy, which is made if need be.
---@param emitter Emitter
---@return neap.Handle
local function handle_of(emitter)
  if not emitter.handle then
    emitter.handle = setmetatable({ "running", false, false, false, emitter }, Handle)
    scope.adopt(slots.handles[emitter.slot], emitter.handle --[[@as table]])
  end
  return emitter.handle --[[@as neap.Handle]]
end

---@param slot integer
---@param spec neap.ParticlesSpec
local function apply(slot, spec)
  native.set(slot, settings.of(spec))
  if not emitters[slot] then
    emitters[slot], emitter_count = { slot = slot, spec = {}, handle = false }, emitter_count + 1
  end
  -- `emitting` changes by itself, so the host alone keeps it. A whole new spec starts unless it says otherwise.
  local emitter, is_emitting = emitters[slot], spec.emitting
  if is_emitting == nil and emitter.spec ~= spec then is_emitting = true end
  emitter.spec, spec.emitting = spec, nil
  if is_emitting ~= nil then native.set_emitting(slot, is_emitting) end
  if is_emitting then handle_of(emitter) end
end

---@param slot integer
---@return table? handle
local function forget(slot)
  local handle = emitters[slot].handle
  emitters[slot], emitter_count = nil, emitter_count - 1
  native.remove(slot)
  return handle or nil
end

-- stylua: ignore
local DEFAULTS = {
  rate = 0, prewarm = 0, limit = 2000000, space = "world", life = 1, speed = 0, outward = false,
  gravity = { 0, 0 }, drag = 0, filter = "linear", blend = "normal", color = "#ffffff", stretch = 1, rotation = 0,
  spin = 0, orient = false,
}

local part, class = parts.define({
  key = "particles",
  title = "an emitter",
  spec_type = "neap.ParticlesSpec",
  methods = Particles,
  defaults = DEFAULTS,
  getters = {
    count = function(view) return (native.status(parts.slot_of(view, "particles"))) end,
    emitting = function(view) return (select(2, native.status(parts.slot_of(view, "particles")))) end,
    playing = function(view) return emitters[parts.slot_of(view, "particles")].handle or nil end,
  },
  apply = apply,
  remove = forget,
})
check.define("neap.Particles", "a node's particles", function(value) return debug.getmetatable(value) == class end)

---Makes particles at once, where the node is now, whether or not it is emitting.
---@param count neap.ParticleCount
---@return neap.Handle # The same as `playing`.
function Particles:emit(count)
  local slot = parts.slot_of(self, "particles")
  native.emit(slot, count)
  return (handle_of(emitters[slot]))
end

---@param handle table
local function announce(handle)
  local emitter = handle[EMITTER]
  local node, destroys = slots.handles[emitter.slot], emitter.spec.destroys
  local first = failure.attempt(nil, nil, events.emit, node, "particles_finished")
  local doomed = destroys == true and node or destroys --[[@as neap.Node?]]
  if doomed then first = failure.attempt(first, nil, doomed.destroy, doomed) end
  failure.rethrow(first)
end

local finished = {}

frame.add_once("cameras", function()
  if emitter_count == 0 then return end
  native.advance(clock.dt)
  local slot, first = native.next_finished(), nil
  while slot do
    finished[#finished + 1], slot = emitters[slot].handle, native.next_finished()
  end
  for index = 1, #finished do
    local handle = finished[index]
    finished[index] = nil
    -- An earlier listener may have ended this emitter, or started it again.
    if scope.is_active(handle) and not select(3, native.status(handle[EMITTER].slot)) then
      first = failure.attempt(first, nil, scope.complete, handle, announce)
    end
  end
  failure.rethrow(first)
end)

return { get = part.get, set = part.set, forget = forget }
