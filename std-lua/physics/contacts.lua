-- Telling nodes of their contacts. The host decides what begins and ends, and each report goes to both nodes.

local deliveries = require("physics.deliveries")
local events = require("core.events")
local layers = require("physics.layers")
local native = require("native.physics")
local shapes = require("physics.shapes")
local slots = require("scene.slots")

local contacts = {}

---How two colliders met, as one of their nodes sees it. The end of a contact repeats what its beginning said.
---@class neap.Contact
---@field x number Where, in the world.
---@field y number
---@field normal_x number Out of the other collider: on a floor, `normal_y` is -1.
---@field normal_y number
---@field speed number How fast they were closing, in pixels per second.
---@field sensor boolean Whether either is a sensor.
---@field collider string? The name of this node's collider.
---@field other_collider string? The name of the other's.
---@field other_layer string The other collider's layer.

local handles, names = slots.handles, shapes.names

---Adds the calls for one node of the host's held contact.
---@param delivery Delivery
---@param listeners table[]?
---@param is_first boolean
local function add_calls(delivery, listeners, is_first)
  if not listeners then return end
  local x, y, normal_x, normal_y, speed, sensor, first_name, second_name, first_layer, second_layer = native.contact()
  ---@type neap.Contact
  local contact = {
    x = x,
    y = y,
    normal_x = is_first and normal_x + 0 or 0 - normal_x,
    normal_y = is_first and normal_y + 0 or 0 - normal_y,
    speed = speed,
    sensor = sensor,
    collider = names[is_first and first_name or second_name],
    other_collider = names[is_first and second_name or first_name],
    other_layer = layers.name(is_first and second_layer or first_layer),
  }
  deliveries.add(delivery, listeners, is_first and delivery.second or delivery.first, contact)
end

---Reports the host's held contact.
---@param first Failure?
---@param one integer
---@param other integer
---@param event string
---@return Failure?
local function deliver(first, one, other, event)
  local node = handles[one] --[[@as table]]
  local other_node = handles[other] --[[@as table]]
  local listeners, other_listeners = events.listeners(node, event), events.listeners(other_node, event)
  if not (listeners or other_listeners) then return first end
  local delivery = deliveries.new(node, other_node)
  add_calls(delivery, listeners, true)
  add_calls(delivery, other_listeners, false)
  return (deliveries.make(first, delivery))
end

---Reports what the last step has queued, up to and including the first report in which a listener fails.
---@return Failure?
function contacts.report()
  while true do
    local one, other, begins = native.next_contact()
    if not (one and other) then return nil end
    local problem = deliver(nil, one, other, begins and "contact_begin" or "contact_end")
    if problem then return problem end
  end
end

---Ends the contacts of a node that is being destroyed, while its scopes still listen.
---@param node neap.Node
---@param first Failure?
---@return Failure?
function contacts.end_all(node, first)
  first = deliveries.finish(first, node)
  local one, other = native.end_contact(node[0])
  while one and other do
    first = deliver(first, one, other, "contact_end")
    one, other = native.end_contact(node[0])
  end
  return first
end

return contacts
