-- The first `live` bullets of one list are in flight, and the rest are spare.

local field = require("field")

local FUEL_FRAMES, SPEED = 60, 280

return function(count)
  local bullets, live, spent_x = {}, 0, 0
  return {
    update = function(dt)
      for index = live, 1, -1 do
        local bullet = bullets[index]
        bullet.x = bullet.x + math.cos(bullet.rotation) * SPEED * dt
        bullet.y = bullet.y + math.sin(bullet.rotation) * SPEED * dt
        bullet.fuel = bullet.fuel - 1
        if bullet.fuel == 0 then
          spent_x = spent_x + bullet.x
          bullets[index], bullets[live], live = bullets[live], bullet, live - 1
        end
      end
      -- As in Neap, a new bullet first moves in the next frame.
      for index = 1, math.ceil(count / FUEL_FRAMES) do
        live = live + 1
        local bullet = bullets[live] or {}
        bullet.x, bullet.y, bullet.rotation, bullet.fuel = field.WIDTH / 2, field.HEIGHT / 2, index * 2.4, FUEL_FRAMES
        bullets[live] = bullet
      end
    end,
    draw = function(batch)
      for index = 1, live do
        local bullet = bullets[index]
        batch:add(bullet.x, bullet.y, bullet.rotation, 1, 1, field.HALF_IMAGE, field.HALF_IMAGE)
      end
    end,
    work = function() return spent_x end,
  }
end
