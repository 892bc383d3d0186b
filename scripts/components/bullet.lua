local arena = require("arena")

---What enemies fire. It flies the way its node points.
---@class Bullet: neap.Component
---@field speed number
local Bullet = neap.component("Bullet", { speed = 130 })

function Bullet:update(dt)
  local node = self.node
  arena.advance(node, node.rotation, self.speed * dt)
  if not arena.contains(node, 20) then node:destroy() end
end

return Bullet
