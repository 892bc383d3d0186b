-- Bullet patterns. Each is the body of a task, so it reads from top to bottom, and stops when its scope ends.

local Enemy = require("components.enemy")
local arena = require("arena")
local bullets = require("prefabs.bullets")

---@alias Pattern fun(node: neap.Node)

local patterns = {}

local TURN = 2 * math.pi
local wait = neap.task.wait

---Fires `count` bullets from an enemy's rim, `gap` radians apart and centred on `angle`.
---@param node neap.Node
---@param pool neap.Pool
---@param count integer
---@param angle number
---@param gap number
local function fan(node, pool, count, angle, gap)
  if not arena.contains(node, 0) then return end
  local rim = node:get(Enemy).radius
  for index = 1, count do
    local rotation = angle + (index - (count + 1) / 2) * gap
    local x, y = node.x + math.cos(rotation) * rim, node.y + math.sin(rotation) * rim
    pool:spawn({ parent = node.scene, x = x, y = y, rotation = rotation })
  end
end

---@param node neap.Node
---@param pool neap.Pool
---@param count integer
---@param angle number
local function ring(node, pool, count, angle) fan(node, pool, count, angle, TURN / count) end

---Slow rings.
---@type Pattern
function patterns.pulse(node)
  while true do
    wait(1.6)
    ring(node, bullets.orb, 10, arena.aim(node))
  end
end

---Single aimed needles.
---@type Pattern
function patterns.snipe(node)
  while true do
    wait(1.1)
    fan(node, bullets.needle, 1, arena.aim(node), 0)
  end
end

---Three arms that turn with the node.
---@type Pattern
function patterns.pinwheel(node)
  while true do
    wait(0.2)
    ring(node, bullets.ember, 3, node.rotation)
  end
end

---An arrowhead of needles at where the ship is now. Unlike the others, it ends.
---@type Pattern
function patterns.volley(node)
  local angle = arena.aim(node)
  for count = 1, 4 do
    fan(node, bullets.needle, count, angle, 0.07)
    wait(0.08)
  end
end

---Two spirals that turn against each other.
---@type Pattern
function patterns.bloom(node)
  for angle = 0, math.huge, 0.17 do
    ring(node, bullets.orb, 6, angle)
    ring(node, bullets.ember, 3, -angle)
    wait(0.13)
  end
end

---Walls to slip through, with a volley after each pair.
---@type Pattern
function patterns.tide(node)
  while true do
    ring(node, bullets.orb, 36, 0)
    wait(0.45)
    ring(node, bullets.orb, 36, TURN / 72)
    wait(0.3)
    patterns.volley(node)
  end
end

---Arms that swing one way and then the other.
---@type Pattern
function patterns.thrash(node)
  for beat = 0, math.huge do
    ring(node, bullets.ember, 8, 1.6 * math.sin(beat / 12))
    if beat % 10 == 0 then ring(node, bullets.orb, 24, beat) end
    wait(0.11)
  end
end

return patterns
