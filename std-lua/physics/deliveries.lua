-- Telling listeners that two nodes have met or parted, for bodies and for hit areas.
--
-- If a listener destroys either node, the rest hear the news from inside that call, followed by the ends. So every
-- listener hears a beginning and then its end, and can always read both nodes.

local events = require("core.events")

local deliveries = {}

---One piece of news on its way. Its list has a listener, the other node and the contact or false, for each call.
---@alias Delivery { first: table, second: table, done: integer, [integer]: any }

---The deliveries that are under way, outermost first.
---@type Delivery[]
local underway = {}

---@param first_node table
---@param second_node table
---@return Delivery
function deliveries.new(first_node, second_node) return { first = first_node, second = second_node, done = 0 } end

---Adds the calls for the listeners of one of the two nodes.
---@param delivery Delivery
---@param listeners table[]
---@param other table
---@param contact neap.Contact|neap.Contact3d|false
function deliveries.add(delivery, listeners, other, contact)
  for _, listener in ipairs(listeners) do
    local last = #delivery
    delivery[last + 1], delivery[last + 2], delivery[last + 3] = listener, other, contact
  end
end

---@param first Failure?
---@param delivery Delivery
---@return Failure?
local function proceed(first, delivery)
  while delivery.done < #delivery do
    local done = delivery.done
    local listener, other, contact = delivery[done + 1], delivery[done + 2], delivery[done + 3]
    delivery.done = done + 3
    if contact then
      first = events.call(first, listener, other, contact)
    else
      first = events.call(first, listener, other)
    end
  end
  return first
end

---@param first Failure?
---@param delivery Delivery
---@return Failure?
function deliveries.make(first, delivery)
  table.insert(underway, delivery)
  first = proceed(first, delivery)
  table.remove(underway)
  return first
end

---Finishes the deliveries about a node, before its contacts or overlaps end.
---@param first Failure?
---@param node neap.Node
---@return Failure?
function deliveries.finish(first, node)
  if not underway[1] then return first end
  for _, delivery in ipairs(underway) do
    if delivery.first == node or delivery.second == node then first = proceed(first, delivery) end
  end
  return first
end

return deliveries
