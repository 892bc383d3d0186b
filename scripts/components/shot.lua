local Enemy = require("components.enemy")
local arena = require("arena")

---What the ship fires. It moves in fixed steps, so that a slow frame cannot carry it through an enemy.
---@class Shot: neap.Component
---@field speed number
---@field damage number
local Shot = neap.component("Shot", { speed = 950, damage = 1 })

function Shot:fixed_update(dt)
  local node = self.node
  arena.advance(node, node.rotation - math.pi / 2, self.speed * dt)
  if not arena.contains(node, 10) then return node:destroy() end
  for enemy in neap.scene.each(Enemy) do
    if arena.near(node, enemy.node, enemy.radius + 6) then
      neap.events.emit("shot_landed", node.x, node.y)
      enemy.node:emit("hit", self.damage)
      return node:destroy()
    end
  end
end

return Shot
