-- Lit cubes with shadows, all in view, that a script moves and turns in every frame as `sprites` does.

local field = require("field")

---The field is as large in metres as that of the sprites is in pixels, so the same numbers do the same work.
local WIDTH, DEPTH = field.WIDTH, field.HEIGHT

return function(count)
  local Drifter = neap.component("Drifter", { speed_x = 0, speed_z = 0 })

  function Drifter:update(dt)
    local node = self.node
    node.x = (node.x + self.speed_x * dt) % WIDTH
    node.z = (node.z + self.speed_z * dt) % DEPTH
    node.yaw = node.yaw + dt
  end

  local camera = neap.scene.spawn({ x = WIDTH / 2, y = 900, z = DEPTH, camera3d = { near = 10, far = 2000 } })
  camera:look_at(WIDTH / 2, 0, DEPTH / 2)
  neap.scene.spawn({ pitch = -1, yaw = 0.5, light = { shadows = true, shadow_distance = 2000 } })
  for index = 1, count do
    local x, z = field.place(index)
    local drifter = Drifter({ speed_x = index % 181 - 90, speed_z = index % 127 - 63 })
    neap.scene.spawn({ x = x, z = z, model = { shape = "box", size = 2 }, components = { drifter } })
  end
  return {
    work = function()
      local sum = 0
      for drifter in neap.scene.each(Drifter) do
        sum = sum + drifter.node.x + drifter.node.z + drifter.node.yaw
      end
      return sum
    end,
  }
end
