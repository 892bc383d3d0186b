-- Bullet patterns. Each starts firing from a component's node, and stops when that component ends.

local Enemy = require("components.enemy")
local arena = require("arena")
local bullets = require("prefabs.bullets")

---@alias Pattern fun(owner: neap.Component): neap.Handle

local patterns = {}

local TURN = 2 * math.pi

---Fires `count` bullets, `gap` radians apart and centred on `angle`.
local function fan(node, prefab, count, angle, gap)
  if not arena.contains(node, 0) then return end
  local rim = node:get(Enemy).radius
  for index = 1, count do
    local rotation = angle + (index - (count + 1) / 2) * gap
    local x, y = node.x + math.cos(rotation) * rim, node.y + math.sin(rotation) * rim
    neap.scene.spawn(prefab, { parent = node.scene, x = x, y = y, rotation = rotation })
  end
end

local function ring(node, prefab, count, angle) fan(node, prefab, count, angle, TURN / count) end

---@type Pattern
function patterns.pulse(owner)
  return owner:every(1.6, function() ring(owner.node, bullets.orb, 10, math.random() * TURN) end)
end

---@type Pattern
function patterns.snipe(owner)
  return owner:every(1.1, function() fan(owner.node, bullets.needle, 1, arena.aim(owner.node), 0) end)
end

---@type Pattern
function patterns.pinwheel(owner)
  return owner:every(0.2, function() ring(owner.node, bullets.ember, 3, owner.node.rotation) end)
end

---@type Pattern
function patterns.bloom(owner)
  local angle = 0
  return owner:every(0.13, function()
    angle = angle + 0.17
    ring(owner.node, bullets.orb, 5, angle)
    ring(owner.node, bullets.ember, 3, -angle)
  end)
end

return patterns
