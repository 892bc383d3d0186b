-- Bullet patterns. They run in tasks, so they read from top to bottom, and stop when their scope ends.

local Enemy = require("components.enemy")
local arena = require("arena")
local bullets = require("prefabs.bullets")

---Fires one beat, and waits for as long as that takes.
---@alias Pattern fun(node: neap.Node, beat: integer)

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

---Repeats a pattern for ever. It looks the pattern up for each beat, so an edit shows while the game runs.
---@param node neap.Node
---@param name string
function patterns.play(node, name)
  for beat = 0, math.huge do
    patterns[name](node, beat)
  end
end

---Slow rings.
---@type Pattern
function patterns.pulse(node)
  wait(1.6)
  ring(node, bullets.orb, 10, arena.aim(node))
end

---Single aimed needles.
---@type Pattern
function patterns.snipe(node)
  wait(1.1)
  fan(node, bullets.needle, 1, arena.aim(node), 0)
end

---Three arms that turn with the node.
---@type Pattern
function patterns.pinwheel(node)
  wait(0.2)
  ring(node, bullets.ember, 3, node.rotation)
end

---An arrowhead of needles at where the ship is now.
---@param node neap.Node
function patterns.volley(node)
  local angle = arena.aim(node)
  for count = 1, 4 do
    fan(node, bullets.needle, count, angle, 0.07)
    wait(0.08)
  end
end

---Two spirals that turn against each other.
---@type Pattern
function patterns.bloom(node, beat)
  ring(node, bullets.orb, 6, beat * 0.17)
  ring(node, bullets.ember, 3, -beat * 0.17)
  wait(0.13)
end

---Walls to slip through, with a volley after each pair.
---@type Pattern
function patterns.tide(node)
  ring(node, bullets.orb, 36, 0)
  wait(0.45)
  ring(node, bullets.orb, 36, TURN / 72)
  wait(0.3)
  patterns.volley(node)
end

---Arms that swing one way and then the other.
---@type Pattern
function patterns.thrash(node, beat)
  ring(node, bullets.ember, 8, 1.6 * math.sin(beat / 12))
  if beat % 10 == 0 then ring(node, bullets.orb, 24, beat) end
  wait(0.11)
end

return patterns
