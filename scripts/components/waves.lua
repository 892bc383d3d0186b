local Swimmer = require("components.swimmer")
local arena = require("arena")
local enemies = require("prefabs.enemies")

---Sends in the waves, each once the last has had its time and no boss is about.
---@class Waves: neap.Component
---@field number integer Of the current wave, from 1.
local Waves = neap.component("Waves", { number = 1 })

local ORDER = { "jellies", "darters", "urchins", "darters", "jellies", "angler" }

function Waves:init()
  self:begin()
  self:every(4, function()
    if neap.scene.find("Boss") then return end
    self.number = self.number + 1
    self:begin()
  end)
end

function Waves:begin() self[ORDER[(self.number - 1) % #ORDER + 1]](self) end

---@param prefab neap.Spec
---@param x number
---@param y number
---@param course? table Overrides for its `Swimmer`.
function Waves:send(prefab, x, y, course)
  neap.scene.spawn(prefab, { parent = self.node, x = x, y = y, components = course and { Swimmer(course) } })
end

function Waves:jellies()
  for place = 1, 5 do
    self:send(enemies.jelly, arena.WIDTH * place / 6, -40 - 30 * math.abs(place - 3))
  end
end

function Waves:darters()
  self:every(0.3, function()
    self:send(enemies.darter, -30, 60, { heading = 0.7, turn = -0.32 })
    self:send(enemies.darter, arena.WIDTH + 30, 60, { heading = math.pi - 0.7, turn = 0.32 })
  end, { count = 6 })
end

function Waves:urchins()
  self:send(enemies.urchin, arena.WIDTH * 0.25, -50, { spin = 1.3 })
  self:send(enemies.urchin, arena.WIDTH * 0.75, -50, { spin = -1.3 })
end

function Waves:angler()
  self:send(enemies.angler, arena.WIDTH / 2, -120)
  self:urchins()
end

return Waves
