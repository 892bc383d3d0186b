local arena = require("arena")
local patterns = require("patterns")

---Swims in from the top, then sways and fires.
---@class Boss: neap.Component
---@field age number
local Boss = neap.component("Boss", { age = 0 })

function Boss:init()
  neap.events.emit("boss_arrived")
  self:after(1.5, function() patterns.bloom(self) end)
end

function Boss:update(dt)
  self.age = self.age + dt
  self.node.x = arena.WIDTH / 2 + 170 * math.sin(self.age * 0.5)
  self.node.y = 180 - 300 * math.exp(-2 * self.age)
end

return Boss
