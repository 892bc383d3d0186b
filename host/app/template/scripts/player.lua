local Player = neap.component("Player", { speed = 320, radius = 20 })

local function clamp(value, low, high) return math.max(low, math.min(value, high)) end

function Player:update(dt)
  local node, radius = self.node, self.radius
  local width, height = neap.screen.size()
  local x, y = neap.input.vector("move")
  node.x = clamp(node.x + x * self.speed * dt, radius, width - radius)
  node.y = clamp(node.y + y * self.speed * dt, radius, height - radius)
end

-- A component draws in its node's space, so 0, 0 is wherever the node is.
function Player:draw() neap.draw.circle(0, 0, self.radius, { color = "#4fc3f7" }) end

return Player
