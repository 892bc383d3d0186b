local layers = require("layers")

---Turns the game's events into sparks and shakes, so that nothing else has to think of them.
---@class Effects: neap.Component
---@field dice neap.RandomStream Its own, so that no effect changes how the game goes.
local Effects = neap.component("Effects")

local GLOW, RING = "assets/images/glow.png", "assets/images/ring.png"
local CYAN, PINK = "#6fe7ff", "#ff8fc4"

function Effects:init()
  self.dice = neap.random.stream()
  local camera = neap.scene.find("Camera").camera
  self:on("shot_landed", function(x, y) self:sparks(x, y, CYAN, 1, 40) end)
  self:on("bullet_cleared", function(x, y) self:sparks(x, y, PINK, 1, 20) end)
  self:on("enemy_died", function(enemy)
    self:burst(enemy.node.x, enemy.node.y, enemy.color, enemy.radius)
    camera:shake(enemy.radius / 8, enemy.radius / 80)
  end)
  self:on("ship_hit", function(x, y)
    self:burst(x, y, CYAN, 60)
    camera:shake(14, 0.6)
  end)
  self:on("boss_phase_began", function() camera:shake(7, 0.8) end)
end

---A light that tweens to `values`, and is then gone.
---@param spec neap.Spec
---@param values table
function Effects:flash(spec, values)
  local node = neap.scene.spawn({ parent = self.node, layer = layers.SPARKS, sprite = { blend = "add" } }, spec)
  self:tween(node, 0.6, values, { ease = "out_quad", on_complete = function() node:destroy() end })
end

---@param x number
---@param y number
---@param color neap.Color
---@param count number
---@param reach number
function Effects:sparks(x, y, color, count, reach)
  for _ = 1, count do
    local angle = self.dice:number(0, 2 * math.pi)
    local dx, dy = neap.math.rotate(reach * self.dice:number(0.3, 1.3), 0, angle)
    local sprite = { image = GLOW, color = color }
    self:flash(
      { x = x, y = y, rotation = angle, scale_x = 0.6, scale_y = 0.25, sprite = sprite },
      { x = x + dx, y = y + dy, alpha = 0 }
    )
  end
end

---@param x number
---@param y number
---@param color neap.Color
---@param radius number Of what has burst.
function Effects:burst(x, y, color, radius)
  self:sparks(x, y, color, radius * 0.8, radius * 4)
  for _, image in ipairs({ RING, GLOW }) do
    self:flash(
      { x = x, y = y, scale_x = 0.3, scale_y = 0.3, sprite = { image = image, color = color } },
      { scale_x = radius / 14, scale_y = radius / 14, alpha = 0 }
    )
  end
end

return Effects
