local arena = require("arena")

---Sinks until the ship comes near, and is then drawn to it.
---@class Gem: neap.Component
---@field points integer
local Gem = neap.component("Gem", { points = 50 })

function Gem:update(dt)
  local node, ship = self.node, neap.scene.find("Ship") --[[@as neap.Node?]]
  if ship and arena.near(node, ship, 130) then
    arena.advance(node, arena.aim(node), 460 * dt)
  else
    node.y = node.y + 110 * dt
  end
  if ship and arena.near(node, ship, 24) then
    neap.events.emit("gem_taken", self.points)
    node:destroy()
  elseif node.y > arena.HEIGHT + 20 then
    node:destroy()
  end
end

return Gem
