local field = require("field")

local WIDTH, HEIGHT = field.WIDTH, field.HEIGHT

return function(count)
  return field.drifters(count, function(self, dt)
    local function moved(position, speed) return position + speed * dt end
    self.x = moved(self.x, self.speed_x) % WIDTH
    self.y = moved(self.y, self.speed_y) % HEIGHT
    self.rotation = self.rotation + dt
  end)
end
