---The player. It is a little faster than a guard that gives chase.
---@class NightShift.Thief: neap.Component
---@field speed number
local Thief = neap.component("Thief", { speed = 160 })

function Thief:fixed_update()
  local body, x, y = self.node.body, neap.input.vector("move")
  body.velocity_x, body.velocity_y = x * self.speed, y * self.speed
end

function Thief:update()
  if not neap.input.pressed("knock") then return end
  local x, y = self.node.x, self.node.y
  local ring = neap.scene.spawn({ x = x, y = y, shape = { kind = "circle", radius = 20, stroke = 1 } })
  neap.tween.to(ring, 0.6, { scale_x = 6, scale_y = 6, alpha = 0 }, { on_complete = function() ring:destroy() end })
  neap.events.emit("noise", x, y)
end

return Thief
