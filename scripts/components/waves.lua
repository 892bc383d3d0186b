local arena = require("arena")
local enemies = require("prefabs.enemies")

local waves = neap.data.table("assets/tables/waves.csv")

---Sends in the waves. They come round again after the last, and faster.
---@class Waves: neap.Component
---@field number integer Of the current wave, from 1.
---@field dice neap.RandomStream Seeded alike for every dive, so that a player can learn the course.
local Waves = neap.component("Waves", { number = 1 })

local HASTE_PER_LAP = 0.2

local wait = neap.task.wait

function Waves:init()
  self.dice = neap.random.stream("waves")
  self:task(function()
    while true do
      local wave = waves.rows[(self.number - 1) % #waves.rows + 1]
      -- Each formation is a method.
      self[wave.formation](self, wave.enemy, wave.count, wave.escort)
      wait(wave.pause)
      self.number = self.number + 1
    end
  end)
end

---@param id string
---@param x number
---@param y number
---@param course? table<string, number>
---@return neap.Node
function Waves:send(id, x, y, course)
  local haste = 1 + HASTE_PER_LAP * math.floor((self.number - 1) / #waves.rows)
  return neap.scene.spawn(enemies.spec(id, course), { parent = self.node, x = x, y = y, time_scale = haste })
end

---@param place integer
---@param count integer
---@return number # From -1 for the first of `count` places to 1 for the last.
local function spread(place, count) return (2 * place - count - 1) / math.max(count - 1, 1) end

function Waves:row(id, count)
  for place = 1, count do
    self:send(id, arena.WIDTH * place / (count + 1), self.dice:number(-100, -40))
  end
end

---`count` from each side.
function Waves:pincer(id, count)
  local y = self.dice:number(30, 120)
  for _ = 1, count do
    self:send(id, -30, y, { heading = 0.7, turn = -0.32 })
    self:send(id, arena.WIDTH + 30, y, { heading = math.pi - 0.7, turn = 0.32 })
    wait(0.3)
  end
end

function Waves:flanks(id, count)
  for place = 1, count do
    local side = spread(place, count)
    self:send(id, arena.WIDTH * (0.5 + 0.35 * side), -50, { spin = side > 0 and -1.3 or 1.3 })
  end
end

function Waves:ambush(id, count)
  for place = 1, count do
    local side = spread(place, count)
    self:send(id, arena.WIDTH / 2 + side * 350, -60, { side = side * 130, depth = self.dice:number(110, 200) })
  end
end

function Waves:boss(id, count, escort)
  local boss = self:send(id, arena.WIDTH / 2, -120)
  if escort then self:flanks(escort, count) end
  neap.task.wait_until(function() return not boss.alive end)
  neap.events.emit("boss_beaten")
end

return Waves
