-- A pool from which a fountain of bullets is spawned in every frame, while as many run out of fuel and go back.

local field = require("field")

local FUEL_FRAMES, SPEED = 60, 280

return function(count)
  local spent_x = 0
  local Bullet = neap.component("Bullet", { fuel = FUEL_FRAMES })

  function Bullet:update(dt)
    local node = self.node
    node.x = node.x + math.cos(node.rotation) * SPEED * dt
    node.y = node.y + math.sin(node.rotation) * SPEED * dt
    self.fuel = self.fuel - 1
    if self.fuel == 0 then
      spent_x = spent_x + node.x
      node:destroy()
    end
  end

  local pool =
    neap.pool.new({ prefab = { sprite = { image = field.IMAGE }, components = { Bullet } }, preload = count })
  return {
    update = function()
      for index = 1, math.ceil(count / FUEL_FRAMES) do
        pool:spawn({ x = field.WIDTH / 2, y = field.HEIGHT / 2, rotation = index * 2.4 })
      end
    end,
    work = function() return spent_x end,
  }
end
