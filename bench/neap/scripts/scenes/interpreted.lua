-- Moving sprites whose `update` makes a closure on every call, so that no LuaJIT can compile it.

local field = require("field")

local WIDTH, HEIGHT = field.WIDTH, field.HEIGHT

return function(count)
  return field.drifters(count, function(self, dt)
    local node = self.node
    local function moved(position, speed) return position + speed * dt end
    node.x = moved(node.x, self.speed_x) % WIDTH
    node.y = moved(node.y, self.speed_y) % HEIGHT
    node.rotation = node.rotation + dt
  end)
end
