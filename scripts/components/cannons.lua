local Ship = require("components.ship")
local Shot = require("components.shot")
local arena = require("arena")
local layers = require("layers")

---Fires while the ship's pilot wants it to. Each level of power is one more stream of shots.
---@class Cannons: neap.Component
---@field power integer
---@field max_power integer
---@field period number Seconds between two volleys.
---@field cooldown number Seconds until the next may leave.
local Cannons = neap.component("Cannons", { power = 1, max_power = 4, period = 0.08, cooldown = 0 })

local shots = neap.pool.new({
  name = "shots",
  prefab = {
    layer = layers.SHOTS,
    interpolate = true,
    sprite = { image = "assets/images/shot.png", color = "#40d8ffd0", blend = "add" },
    area = { circle = 8, layer = "shot", mask = "enemy" },
    components = { Shot },
  },
})

function Cannons:init()
  self:on("gift_taken", function(kind)
    if kind == "power" then self.power = math.min(self.power + 1, self.max_power) end
  end)
end

function Cannons:update(dt)
  local cooldown = self.cooldown - dt
  if cooldown <= 0 and self.node:get(Ship).is_firing then
    self:fire()
    cooldown = cooldown + self.period
  end
  self.cooldown = math.max(cooldown, 0)
end

function Cannons:fire()
  local node, streams = self.node, self.power + 2
  local fan = node:get(Ship).is_creeping and 0.01 or 0.035 * streams
  for stream = 1, streams do
    local side = arena.spread(stream, streams)
    local x, y = node.x + side * 4 * streams, node.y - 26 + 14 * math.abs(side)
    shots:spawn({ parent = node.scene, x = x, y = y, rotation = side * fan - arena.DOWN })
  end
  neap.events.emit("ship_fired")
end

return Cannons
