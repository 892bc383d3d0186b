-- Handing a body's colliders to the host.

local bodies = require("native.bodies")
local failure = require("core.failure")
local few = require("core.few")
local layers = require("physics.layers")
local shapes = require("physics.shapes")

local colliders = {}

local TITLE = "Node.body: 'colliders[%d]'"

---@param body table
---@param index integer
---@return table
local function add(body, index)
  local spec = body.colliders[index]
  if spec.chain and body.type ~= "static" and body.type ~= "kinematic" then
    failure.raise("%s: a chain has no inside, so only a static or kinematic body can have one", TITLE:format(index))
  end
  if spec.sensor and spec.one_way then failure.raise("%s: a sensor cannot be 'one_way'", TITLE:format(index)) end
  local layer, mask = layers.bit(spec.layer or body.layer), layers.mask(spec.mask or body.mask)
  local friction, bounce, density =
    spec.friction or body.friction, spec.bounce or body.bounce, spec.density or body.density
  shapes.hold(spec, 0, 0, TITLE, index)
  bodies.collider(shapes.number_of(spec.name), layer, mask, friction, bounce, density, spec.sensor, spec.one_way)
  return body
end

---Lists a body's colliders on the host's workbench, or raises.
---@param body neap.BodySpec With its defaults filled in.
function colliders.hold(body)
  bodies.begin()
  few.fold(1, #body.colliders, add, body)
end

return colliders
