---Walks to and fro, and turns at walls and wherever the level ground ends.
---@class Homeward.Walker: neap.Component
local Walker = neap.component("Walker", { speed = 24, direction = -1 })

local GROUND = { mask = "default" }

function Walker:fixed_update()
  local body = self.node.body
  local x, y = self.node:world_position()
  local ahead = x + 9 * self.direction
  local is_blocked = neap.physics.raycast(x, y + 6, ahead, y + 6, GROUND)
  local has_footing = neap.physics.raycast(ahead, y, ahead, y + 10, GROUND)
  if body.on_floor and (is_blocked or not has_footing) then self.direction = -self.direction end
  body.velocity_x = self.speed * self.direction
  self.node.sprite.flip_x = self.direction < 0
end

return Walker
