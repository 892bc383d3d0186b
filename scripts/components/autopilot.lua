local Bullet = require("components.bullet")
local Enemy = require("components.enemy")
local Ship = require("components.ship")
local arena = require("arena")

---Plays the game: twenty times a second it rates nine ways to steer, and takes the best.
---@class Autopilot: neap.Component
---@field foresight number How many seconds it looks ahead.
local Autopilot = neap.component("Autopilot", { foresight = 0.2 }, { priority = 1, interval = 0.05 })

local HOME_Y = arena.HEIGHT - 160
---Where along a course it checks for bullets, as shares of its foresight.
local GLANCES = { 0.25, 0.6, 1 }

---Under the enemy that has been there longest, or else the middle.
---@return number
local function best_column()
  for enemy in neap.scene.each(Enemy) do
    if arena.contains(enemy.node, 0) and enemy.node.y < HOME_Y - 100 then return enemy.node.x end
  end
  return arena.WIDTH / 2
end

---How close a point will be to being hit, some seconds from now.
---@param x number
---@param y number
---@param seconds number
---@return number
local function danger_at(x, y, seconds)
  local danger = 0
  for bullet in neap.scene.each(Bullet) do
    local node, travel = bullet.node, bullet.speed * seconds
    local dx, dy = node.x + math.cos(node.rotation) * travel - x, node.y + math.sin(node.rotation) * travel - y
    danger = danger + math.max(0, 1 - (dx * dx + dy * dy) / 28 ^ 2)
  end
  for enemy in neap.scene.each(Enemy) do
    danger = danger + math.max(0, 1 - ((enemy.node.x - x) ^ 2 + (enemy.node.y - y) ^ 2) / (enemy.radius + 50) ^ 2)
  end
  return danger
end

---@param dx number The course's length across, in pixels.
---@param dy number
---@param column number Where it would like to be.
---@return number
function Autopilot:cost_of(dx, dy, column)
  local x, y = self.node.x, self.node.y
  local cost = math.abs(x + dx - column) + (y + dy - HOME_Y) ^ 2 / 30
  for _, share in ipairs(GLANCES) do
    cost = cost + 1000 * danger_at(x + dx * share, y + dy * share, self.foresight * share)
  end
  return cost
end

function Autopilot:update()
  local ship = self.node:get(Ship) --[[@as Ship]]
  local column, reach, lowest = best_column(), ship.speed * self.foresight, math.huge
  for way = 0, 8 do
    local throttle = way == 0 and 0 or 0.8
    local x, y = math.cos(way * math.pi / 4) * throttle, math.sin(way * math.pi / 4) * throttle
    local cost = self:cost_of(x * reach, y * reach, column)
    if cost < lowest then
      lowest, ship.steer_x, ship.steer_y = cost, x, y
    end
  end
  ship.is_firing = true
end

return Autopilot
