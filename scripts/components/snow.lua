local arena = require("arena")

---Specks that drift down the water. The near ones are larger, brighter and faster.
---@class Snow: neap.Component
---@field count integer
---@field specks neap.Node[]
local Snow = neap.component("Snow", { count = 110, specks = {} })

local speck = { sprite = { image = "assets/images/glow.png", color = "#7fd8f0", blend = "add" } }

local current = neap.random.noise("current")

function Snow:init()
  for index = 1, self.count do
    local nearness = math.random() ^ 2
    self.specks[index] = neap.scene.spawn(speck, {
      parent = self.node,
      x = math.random() * arena.WIDTH,
      y = math.random() * arena.HEIGHT,
      scale_x = 0.06 + 0.12 * nearness,
      scale_y = 0.06 + 0.2 * nearness,
      alpha = 0.25 + 0.4 * nearness,
    })
  end
end

function Snow:update(dt)
  for _, node in ipairs(self.specks) do
    node.x = (node.x + current(node.y / 300, neap.time.now / 5) * 60 * dt) % arena.WIDTH
    node.y = (node.y + node.scale_y * 500 * dt) % arena.HEIGHT
  end
end

return Snow
