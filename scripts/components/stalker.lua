local Health = require("components.health")
local arena = require("arena")
local bullets = require("prefabs.bullets")
local fire = require("patterns.fire")

local bt = neap.bt

local has_had_enough = bt.condition(function(self)
  local health = self.node:get(Health)
  return self.owner.volleys == 0 or health.left < health.max / 4 or not neap.scene.find("Ship")
end)

local flee = bt.action(function(self, dt)
  self.node.y = self.node.y - 2 * self.owner.speed * dt
  if not arena.contains(self.node, 80) then self.node:destroy() end
  return "running"
end)

---Succeeds once it is over the ship.
local stalk = bt.action(function(self, dt)
  local node, x, y = self.node, neap.scene.find("Ship").x + self.owner.side, self.owner.depth
  node.x, node.y = neap.math.approach_point(node.x, node.y, x, y, self.owner.speed * dt)
  return neap.math.distance(node.x, node.y, x, y) < 30 and "success" or "running"
end)

local strike = bt.task(function(self)
  -- It swells first, as a warning.
  neap.task.await(self:tween(self.node, 0.2, { scale_x = 1.35 }, { loops = 2, yoyo = true }))
  fire.arrow(self.node, bullets.needle.violet)
  self.owner.volleys = self.owner.volleys - 1
end)

-- A reactive selector asks its first child on every tick, so fleeing breaks off whatever else is under way.
local Hunt = bt.define(
  "Stalker",
  bt.selector({
    reactive = true,
    bt.sequence({ has_had_enough, flee }),
    bt.sequence({ stalk, strike, bt.wait(0.8) }),
  })
)

---The squid's mind: it gets above the ship and strikes, until it is spent or badly hurt.
---@class Stalker: neap.Component
---@field speed number
---@field depth number The y that it keeps to.
---@field side number How far to the right of the ship it keeps.
---@field volleys integer How many it has left.
local Stalker = neap.component("Stalker", { speed = 170, depth = 130, side = 0, volleys = 3 })

function Stalker:init() Hunt:start(self) end

return Stalker
