local Bullet = require("components.bullet")
local Spark = require("components.spark")
local layers = require("layers")

---Turns the game's events into sparks and shakes, so that nothing else has to think of them.
---@class Effects: neap.Component
local Effects = neap.component("Effects")

function Effects:init()
  local camera = neap.scene.find("Camera").camera
  self:on("shot_landed", function(x, y) self:sparks(x, y, "#6fe7ff", 1, 40) end)
  self:on("enemy_died", function(enemy)
    self:burst(enemy.node.x, enemy.node.y, enemy.color, enemy.radius)
    camera:shake(enemy.radius / 8, enemy.radius / 80)
  end)
  self:on("ship_hit", function(x, y)
    self:burst(x, y, "#6fe7ff", 60)
    camera:shake(14, 0.6)
  end)
  self:on("boss_arrived", function() camera:shake(5, 1.5) end)
  self:on("ship_hit", function()
    for bullet in neap.scene.each(Bullet) do
      self:sparks(bullet.node.x, bullet.node.y, "#ff8fc4", 1, 20)
      bullet.node:destroy()
    end
  end)
end

---@param x number
---@param y number
---@param color neap.Color
---@param count number
---@param reach number
function Effects:sparks(x, y, color, count, reach)
  for _ = 1, count do
    neap.scene.spawn({
      parent = self.node,
      layer = layers.SPARKS,
      x = x,
      y = y,
      rotation = math.random() * 2 * math.pi,
      scale_x = 0.6,
      scale_y = 0.25,
      sprite = { image = "assets/images/glow.png", color = color, blend = "add" },
      components = { Spark({ distance = reach * (0.3 + math.random()) }) },
    })
  end
end

---@param x number
---@param y number
---@param color neap.Color
---@param radius number Of what has burst.
function Effects:burst(x, y, color, radius)
  self:sparks(x, y, color, radius * 0.8, radius * 4)
  for _, image in ipairs({ "assets/images/ring.png", "assets/images/glow.png" }) do
    neap.scene.spawn({
      parent = self.node,
      layer = layers.SPARKS,
      x = x,
      y = y,
      scale_x = 0.3,
      scale_y = 0.3,
      sprite = { image = image, color = color, blend = "add" },
      components = { Spark({ growth = radius / 14 }) },
    })
  end
end

return Effects
