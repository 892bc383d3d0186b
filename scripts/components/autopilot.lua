local Bullet = require("components.bullet")
local Gift = require("components.gift")
local Health = require("components.health")
local Ship = require("components.ship")
local arena = require("arena")

---Plays the game: fifteen times a second it rates its moves, and takes the best.
---@class Autopilot: neap.Component
---@field foresight number How many seconds it looks ahead.
---@field berth number How far it likes to keep from what hurts.
---@field near neap.Node[] Kept, like `threats`, so that looking around makes no garbage.
---@field threats number[] Five numbers for each that is near: its place from the ship, its velocity and its radius.
local Autopilot = neap.component(
  "Autopilot",
  { foresight = 0.7, berth = 16, near = {}, threats = {} },
  { priority = 1, interval = 1 / 15 }
)

local HOME_Y, EDGE = arena.HEIGHT - 130, 24
local HARMFUL = { "bullet", "enemy" }

---What it can do: hold still, or in each of eight directions creep, dart or run.
local MOVES = { { x = 0, y = 0, seconds = 0.16, is_creeping = true } }
for way = 1, 8 do
  local x, y = math.cos(way * math.pi / 4), math.sin(way * math.pi / 4)
  table.insert(MOVES, { x = x, y = y, seconds = 0.16, is_creeping = true })
  table.insert(MOVES, { x = x, y = y, seconds = 0.16, is_creeping = false })
  table.insert(MOVES, { x = x, y = y, seconds = 0.32, is_creeping = false })
end

---Under a gift, or the enemy that has been there longest, or else the middle.
---@return number
local function best_column()
  for gift in neap.scene.each(Gift) do
    if gift.node.y > 300 and gift.node.y < HOME_Y then return gift.node.x end
  end
  for health in neap.scene.each(Health) do
    if arena.contains(health.node, 0) and health.node.y < HOME_Y - 150 then return health.node.x end
  end
  return arena.MIDDLE
end

function Autopilot:look_around()
  local x, y, threats = self.node.x, self.node.y, self.threats
  table.clear(threats)
  for index, node in ipairs(neap.areas.in_circle(x, y, 150, HARMFUL, self.near)) do
    local bullet, at = node:get(Bullet), 5 * index - 4
    local speed = bullet and bullet.speed or 0
    threats[at], threats[at + 1] = node.x - x, node.y - y
    threats[at + 2], threats[at + 3] = math.cos(node.rotation) * speed, math.sin(node.rotation) * speed
    threats[at + 4] = node.area.circle + (bullet and 3 or 28)
  end
end

---How near a threat passes, on a straight way that lasts so many seconds.
---@return number distance
---@return number when
local function pass(x, y, vx, vy, seconds)
  local when = math.min(math.max(-(x * vx + y * vy) / (vx * vx + vy * vy + 1), 0.02), seconds)
  return math.sqrt((x + vx * when) ^ 2 + (y + vy * when) ^ 2), when
end

---Rates a dash at this velocity, and then holding still.
---@param vx number
---@param vy number
---@param dash number Its seconds.
---@return number danger From 0 to 1, by how near and how soon the worst threat would pass.
---@return number room The least gap during the dash.
function Autopilot:danger_of(vx, vy, dash)
  local threats, danger, room = self.threats, 0, math.huge
  for at = 1, #threats, 5 do
    local x, y, dx, dy, radius = threats[at], threats[at + 1], threats[at + 2], threats[at + 3], threats[at + 4]
    local dashing = pass(x, y, dx - vx, dy - vy, dash) - radius
    local resting, when = pass(x + (dx - vx) * dash, y + (dy - vy) * dash, dx, dy, self.foresight)
    local later = math.min(1 - (resting - radius) / self.berth, 1) * (0.8 - 0.5 * when / self.foresight)
    danger, room = math.max(danger, 1 - dashing / self.berth, later), math.min(room, dashing)
  end
  return danger, room
end

function Autopilot:update()
  local node = self.node
  local ship = node:get(Ship)
  local column, lowest, is_cornered = best_column(), math.huge, false
  self:look_around()
  for _, move in ipairs(MOVES) do
    local speed = move.is_creeping and ship.creep_speed or ship.speed
    local vx, vy = move.x * speed, move.y * speed
    local x, y = node.x + vx * move.seconds, node.y + vy * move.seconds
    local danger, room = self:danger_of(vx, vy, move.seconds)
    local cost = 2000 * danger ^ 2 + math.abs(x - column) + (y - HOME_Y) ^ 2 / 100 + neap.math.length(vx, vy) / 30
    if cost < lowest and x >= EDGE and x <= arena.WIDTH - EDGE and y <= arena.HEIGHT - EDGE then
      lowest, is_cornered = cost, room < 0
      ship.steer_x, ship.steer_y, ship.is_creeping = move.x, move.y, move.is_creeping
    end
  end
  ship.is_firing = true
  if is_cornered and ship.shield == 0 then ship:drop_bomb() end
end

return Autopilot
