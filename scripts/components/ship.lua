local arena = require("arena")
local shot = require("prefabs.shot")

---Flies, fires and gets hit. A pilot on the same node works the controls: `Player` or `Autopilot`.
---@class Ship: neap.Component
---@field steer_x number From -1 to 1.
---@field steer_y number
---@field is_firing boolean
---@field is_creeping boolean Slow flight, with the guns drawn together.
---@field speed number
---@field lives integer
---@field shield_seconds number How long nothing can hit it after a hit.
---@field is_shielded boolean
local Ship = neap.component("Ship", {
  steer_x = 0,
  steer_y = 0,
  is_firing = false,
  is_creeping = false,
  speed = 380,
  lives = 3,
  shield_seconds = 2.5,
  is_shielded = false,
})

local MARGIN = 28
local HARMFUL = { "bullet", "enemy" }

function Ship:init()
  self:every(0.09, function()
    if self.is_firing then self:fire() end
  end)
end

function Ship:update(dt)
  local node, step = self.node, self.speed * (self.is_creeping and 0.4 or 1) * dt
  node.x = neap.math.clamp(node.x + self.steer_x * step, MARGIN, arena.WIDTH - MARGIN)
  node.y = neap.math.clamp(node.y + self.steer_y * step, MARGIN, arena.HEIGHT - MARGIN)
  node.rotation = neap.math.damp(node.rotation, self.steer_x * 0.2, 0.05, dt)
  node.alpha = self.is_shielded and 0.6 + 0.3 * math.sin(neap.time.now * 18) or 1
end

-- Everything has moved by now. It asks, and does not listen, as a touch may outlast the shield.
function Ship:late_update()
  if not self.is_shielded and self.node.area:first_overlapping(HARMFUL) then self:take_hit() end
end

function Ship:fire()
  local node, spread = self.node, self.is_creeping and 0.01 or 0.09
  for side = -1, 1 do
    neap.scene.spawn(shot, { parent = node.scene, x = node.x + side * 15, y = node.y - 16, rotation = side * spread })
  end
  neap.events.emit("ship_fired")
end

function Ship:take_hit()
  self.lives, self.is_shielded = self.lives - 1, true
  self:after(self.shield_seconds, function() self.is_shielded = false end)
  neap.events.emit("ship_hit", self.node.x, self.node.y)
  if self.lives == 0 then
    self.node:destroy()
    neap.events.emit("ship_lost")
  end
end

return Ship
