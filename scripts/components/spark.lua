local arena = require("arena")

---Flies, changes size and fades out.
---@class Spark: neap.Component
---@field seconds number
---@field distance number
---@field growth number
---@field age number
local Spark = neap.component("Spark", { seconds = 0.5, distance = 0, growth = 0, age = 0 })

function Spark:update(dt)
  local node, step = self.node, dt / self.seconds
  self.age = self.age + step
  if self.age >= 1 then return node:destroy() end
  arena.advance(node, node.rotation, self.distance * 2 * (1 - self.age) * step)
  node.scale_x, node.scale_y = node.scale_x + self.growth * step, node.scale_y + self.growth * step
  node.alpha = 1 - self.age
end

return Spark
