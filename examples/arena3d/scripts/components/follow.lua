---Keeps the camera behind the hero, where the player turns it, and in front of walls.
---@class Arena.Follow: neap.Component
local Follow = neap.component("Follow", { distance = 6.5, height = 1.4, turn_speed = 2.5 })

local SCENERY = { mask = "default" }

function Follow:init()
  self.node.pitch = -0.42
  self:late_update(0)
end

function Follow:late_update(dt)
  local node, hero = self.node, assert(neap.scene.find("Hero"))
  local across, down = neap.input.vector("look")
  node.yaw = node.yaw - across - neap.input.axis("turn") * self.turn_speed * dt
  node.pitch = neap.math.clamp(node.pitch - down, -1.3, -0.05)

  local x, y, z = hero.x, hero.y + self.height, hero.z
  local ahead_x, ahead_y, ahead_z = node:forward()
  local far = self.distance
  local wall, _, _, _, _, _, _, share =
    neap.physics3d.raycast(x, y, z, x - ahead_x * far, y - ahead_y * far, z - ahead_z * far, SCENERY)
  if wall then far = far * share * 0.9 end
  node.x, node.y, node.z = x - ahead_x * far, y - ahead_y * far, z - ahead_z * far
end

return Follow
