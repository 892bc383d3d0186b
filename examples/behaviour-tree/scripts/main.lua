-- Sheep graze, and run from the pointer. Their tree is assets/sheep.tree.json: edit it while this runs.
local bt, dice = neap.bt, neap.random.stream()

local function distance_to_dog(node) return neap.math.distance(node.x, node.y, neap.input.mouse_position()) end

bt.register("dog_is_within", {
  params = { distance = { type = "number", min = 0 } },
  condition = function(self, params) return distance_to_dog(self.node) < params.distance end,
})

bt.register("flee", {
  params = { speed = { type = "number", default = 200 } },
  action = {
    enter = function(self) self.node.shape.color = "#ff8a80" end,
    update = function(self, dt, params)
      local node, dog_x, dog_y = self.node, neap.input.mouse_position()
      local x, y = neap.math.normalize(node.x - dog_x, node.y - dog_y)
      node.x = neap.math.wrap(node.x + x * params.speed * dt, 0, 800)
      node.y = neap.math.wrap(node.y + y * params.speed * dt, 0, 600)
      return "running"
    end,
    exit = function(self) self.node.shape.color = "#ffffff" end,
  },
})

bt.register("stroll", {
  task = function(self)
    local x = neap.math.clamp(self.node.x + dice:normal(0, 40), 0, 800)
    local y = neap.math.clamp(self.node.y + dice:normal(0, 40), 0, 600)
    neap.task.await(self:tween(self.node, 1, { x = x, y = y }))
  end,
})

local Sheep = bt.load("assets/sheep.tree.json")

for _ = 1, 60 do
  local sheep = neap.scene.spawn({
    x = dice:number(0, 800),
    y = dice:number(0, 600),
    shape = { kind = "circle", radius = 10 },
  })
  Sheep:start(sheep, { appetite = dice:number(0.5, 2) })
end

local hint = { text = "The sheep run from the pointer", size = 24, color = "#ffb347", pivot = { 0, 0 } }
neap.scene.spawn({ x = 24, y = 24, text = hint })
