local Bullet = require("components.bullet")

---Clears the water of bullets at the moments when the player has earned a breath, or needs one.
---@class Mercy: neap.Component
local Mercy = neap.component("Mercy")

local function clear_bullets()
  for bullet in neap.scene.each(Bullet) do
    neap.events.emit("bullet_cleared", bullet.node.x, bullet.node.y)
    bullet.node:destroy()
  end
end

function Mercy:init()
  self:on("ship_hit", clear_bullets)
  self:on("boss_phase_began", clear_bullets)
  self:on("boss_beaten", clear_bullets)
end

return Mercy
