---Glides away from its place and back, in `seconds` each way. An object's properties in the map say how far.
---@class Homeward.Shuttle: neap.Component
local Shuttle = neap.component("Shuttle", { travel_x = 0, travel_y = 0, seconds = 2, phase = 0 })

-- It moves by differences, so that it goes on from wherever an edit of the map puts it.
function Shuttle:fixed_update(dt)
  local phase = self.phase + math.pi * dt / self.seconds
  local share = (math.cos(self.phase) - math.cos(phase)) / 2
  self.node.x, self.node.y = self.node.x + share * self.travel_x, self.node.y + share * self.travel_y
  self.phase = phase
end

return Shuttle
