---What a guard sees: a cone ahead of its node, up to the walls. It draws that cone.
---@class NightShift.Eyes: neap.Component
---@field range number In pixels.
---@field spread number In radians, to either side.
---@field color string
local Eyes = neap.component("Eyes", { range = 220, spread = 0.55, color = "#fff3b0" })

local RAYS = 24
local WALLS = { mask = "wall" }

---@param other neap.Node
---@return boolean
function Eyes:sees(other)
  local x, y = self.node.x, self.node.y
  local turn = neap.math.angle_difference(self.node.rotation, neap.math.angle(x, y, other.x, other.y))
  return math.abs(turn) <= self.spread
    and neap.math.distance(x, y, other.x, other.y) <= self.range
    and not neap.physics.raycast(x, y, other.x, other.y, WALLS)
end

function Eyes:late_update()
  local node, cone = self.node, { 0, 0 }
  for ray = 0, RAYS do
    local x, y = neap.math.rotate(self.range, 0, (2 * ray / RAYS - 1) * self.spread)
    local ahead_x, ahead_y = neap.math.rotate(x, y, node.rotation)
    local fraction = select(6, neap.physics.raycast(node.x, node.y, node.x + ahead_x, node.y + ahead_y, WALLS)) or 1
    cone[#cone + 1], cone[#cone + 2] = x * fraction, y * fraction
  end
  self.cone = cone
end

function Eyes:draw()
  if self.cone then neap.draw.polygon(self.cone, { color = self.color, alpha = 0.22 }) end
end

return Eyes
