local gem = require("prefabs.gem")

---Can be shot, and hurts to touch. Its node's `hit` event carries the damage.
---@class Enemy: neap.Component
---@field max_health number
---@field health number
---@field radius number
---@field points integer
---@field gems integer How many it leaves.
---@field color neap.Color Of the sparks that it leaves.
local Enemy = neap.component("Enemy", { max_health = 3, radius = 20, points = 100, gems = 1, color = "#ffffff" })

function Enemy:init()
  self.health = self.max_health
  self.node.area = { circle = self.radius, layer = "enemy" }
  self.node.material = { shader = "flash" }
  self:on(self.node, "hit", function(damage)
    self:tween(self.node.material.uniforms, 0.08, { amount = 0 }, { from = { amount = 0.35 } })
    self.health = self.health - damage
    if self.health <= 0 then self:die() end
  end)
end

function Enemy:die()
  local node = self.node
  for _ = 1, self.gems do
    local x, y = node.x + (2 * math.random() - 1) * self.radius, node.y + (2 * math.random() - 1) * self.radius
    neap.scene.spawn(gem, { parent = node.scene, x = x, y = y })
  end
  neap.events.emit("enemy_died", self)
  node:destroy()
end

return Enemy
