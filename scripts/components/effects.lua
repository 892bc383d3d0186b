local layers = require("layers")
local settings = require("settings")

---Turns the game's events into sparks and shakes, so that nothing else has to think of them.
---@class Effects: neap.Component
---@field bursts neap.Pool
local Effects = neap.component("Effects")

local GLOW, RING = "assets/images/glow.png", "assets/images/ring.png"
local CYAN, PINK = "#6fe7ff", "#ff8fc4"

---One glow that fades, and then sends its node back to the pool.
local LIGHT = {
  image = GLOW,
  blend = "add",
  burst = 1,
  life = 0.6,
  color_over_life = { "#ffffff", "#ffffff40", "#ffffff00" },
  destroys = true,
}
local SWELL = { 0.2, 0.65, 0.9, 1 }

function Effects:init()
  self.bursts = self:own(neap.pool.new({ prefab = { parent = self.node, layer = layers.SPARKS, particles = LIGHT } }))
  local function shake(strength, seconds)
    if settings.shake then neap.scene.find("Camera").camera:shake(strength, seconds) end
  end
  -- With an alpha of 0 it costs nothing, which matters where the GPU is a software one.
  local vignette = { shader = "vignette", uniforms = { color = "#ff2050", amount = 0.5 } }
  local pain = neap.scene.spawn({ parent = self.node, alpha = 0, post_effect = vignette })
  self:on("shot_landed", function(x, y) self:sparks(x, y, CYAN, 1, 40) end)
  self:on("bullet_cleared", function(x, y) self:sparks(x, y, PINK, 1, 20) end)
  self:on("enemy_died", function(enemy)
    self:burst(enemy.node.x, enemy.node.y, enemy.color, enemy.radius)
    shake(enemy.radius / 8, enemy.radius / 80)
  end)
  self:on("ship_hit", function(x, y)
    self:burst(x, y, CYAN, 60)
    shake(14, 0.6)
    self:tween(pain, 0.6, { alpha = 0 }, { from = { alpha = 1 } })
  end)
  self:on("boss_phase_began", function() shake(7, 0.8) end)
end

---@param x number
---@param y number
---@param color neap.Color
---@param count number
---@param reach number
function Effects:sparks(x, y, color, count, reach)
  self.bursts:spawn({
    x = x,
    y = y,
    particles = {
      burst = math.ceil(count),
      color = color,
      speed = { reach, reach * 4.5 },
      drag = 3,
      size = 16,
      stretch = 2.4,
      orient = true,
    },
  })
end

---@param x number
---@param y number
---@param color neap.Color
---@param radius number Of what has burst.
function Effects:burst(x, y, color, radius)
  self:sparks(x, y, color, radius * 2, radius * 4)
  for index, image in ipairs({ GLOW, RING }) do
    local particles = { image = image, color = color, size = radius * 4.5 * index, size_over_life = SWELL }
    self.bursts:spawn({ x = x, y = y, particles = particles })
  end
end

return Effects
