---Shows what the hero does: clips, squash and stretch, and dust.
---@class Homeward.HeroLooks: neap.Component
---@field fox neap.Node
---@field dust neap.Node
local HeroLooks = neap.component("HeroLooks", { was_on_floor = true })

function HeroLooks:init()
  local fox = assert(self.node:child("fox"))
  self.fox, self.dust = fox, assert(self.node:child("dust"))
  self:on(self.node, "launched", function() self:squash(0.7) end)
  self:on("hero_hurt", function()
    self.enabled, fox.animation.clip, self.dust.particles.rate = false, "hurt", 0
    self:tween(fox.material.uniforms, 0.6, { amount = 1 })
  end)
  self:on(self.node, "revived", function()
    self.enabled = true
    self:tween(fox.material.uniforms, 0.3, { amount = 0 })
  end)
  self:on("home_reached", function() self:tween(fox, 0.5, { alpha = 0 }) end)
end

function HeroLooks:update()
  local body, fox, run = self.node.body, self.fox, neap.input.axis("run")
  local is_running = run ~= 0
  if is_running then fox.sprite.flip_x = run < 0 end
  if body.on_floor then
    fox.animation.clip = is_running and "run" or "idle"
    if not self.was_on_floor then self:squash(1.3) end
  else
    fox.animation.clip = body.velocity_y < 0 and "rise" or "fall"
  end
  self.dust.particles.rate = body.on_floor and is_running and 14 or 0
  self.was_on_floor = body.on_floor
end

---@param width number Above 1 it is squashed, and below 1 stretched.
function HeroLooks:squash(width)
  self:tween(self.fox, 0.2, { scale_x = 1, scale_y = 1 }, { from = { scale_x = width, scale_y = 1 / width } })
  self.dust.particles:emit(6)
end

return HeroLooks
