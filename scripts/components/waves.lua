local Stalker = require("components.stalker")
local Swimmer = require("components.swimmer")
local arena = require("arena")
local enemies = require("prefabs.enemies")

---Sends in the waves. They come round again after each boss, and faster.
---@class Waves: neap.Component
---@field number integer Of the current wave, from 1.
---@field dice neap.RandomStream Seeded alike for every dive, so that a player can learn the course.
local Waves = neap.component("Waves", { number = 1 })

---Each names a method, which returns when it is time for the next.
local ORDER = { "jellies", "darters", "urchins", "squids", "darters", "jellies", "angler" }
local HASTE_PER_LAP = 0.2

local wait = neap.task.wait

function Waves:init()
  self.dice = neap.random.stream("waves")
  self:task(function()
    while true do
      self[ORDER[(self.number - 1) % #ORDER + 1]](self)
      self.number = self.number + 1
    end
  end)
end

---@param prefab neap.Spec
---@param x number
---@param y number
---@param behaviour? neap.ComponentSpec Laid over the prefab's component of the same type.
---@return neap.Node
function Waves:send(prefab, x, y, behaviour)
  local haste = 1 + HASTE_PER_LAP * math.floor((self.number - 1) / #ORDER)
  return neap.scene.spawn(prefab, { parent = self.node, x = x, y = y, time_scale = haste, components = { behaviour } })
end

function Waves:jellies()
  for place = 1, 5 do
    self:send(enemies.jelly, arena.WIDTH * place / 6, self.dice:number(-100, -40))
  end
  wait(3.5)
end

function Waves:darters()
  local y = self.dice:number(30, 120)
  for _ = 1, 6 do
    self:send(enemies.darter, -30, y, Swimmer({ heading = 0.7, turn = -0.32 }))
    self:send(enemies.darter, arena.WIDTH + 30, y, Swimmer({ heading = math.pi - 0.7, turn = 0.32 }))
    wait(0.3)
  end
  wait(2.5)
end

function Waves:urchins()
  self:send(enemies.urchin, arena.WIDTH * 0.15, -50, Swimmer({ spin = 1.3 }))
  self:send(enemies.urchin, arena.WIDTH * 0.85, -50, Swimmer({ spin = -1.3 }))
  wait(5)
end

function Waves:squids()
  for place = -1, 1 do
    local stalker = Stalker({ side = place * 130, depth = self.dice:number(110, 200) })
    self:send(enemies.squid, arena.WIDTH / 2 + place * 350, -60, stalker)
  end
  wait(7)
end

function Waves:angler()
  local boss = self:send(enemies.angler, arena.WIDTH / 2, -120)
  self:urchins()
  neap.task.wait_until(function() return not boss.alive end)
  neap.events.emit("boss_beaten")
  wait(3)
end

return Waves
