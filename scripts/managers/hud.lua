local Cannons = require("components.cannons")
local Game = require("managers.game")
local Guardian = require("components.guardian")
local Health = require("components.health")
local Records = require("managers.records")
local Ship = require("components.ship")
local arena = require("arena")
local look = require("look")
local tables = require("tables")
local tally = require("tally")

---Draws the figures. A manager draws in screen space, so they do not shake.
---@class Hud: neap.Manager
---@field shown_points number Rolls towards the score.
---@field swell number The scale of the multiplier, which jumps when that changes.
local Hud = neap.manager("Hud", { shown_points = 0, swell = 1 })

local draw = neap.draw
local MIDDLE, LEFT, RIGHT, BOTTOM = arena.MIDDLE, 20, arena.WIDTH - 20, arena.HEIGHT - 24
local BAR = 440
---Darkens the top of the field, behind the figures.
local SHADE = { pivot = { 0, 0 }, scale_x = arena.WIDTH / 4, scale_y = 1.9, color = look.DEEP }

---@param text string
---@param x number
---@param y number
---@param size number
---@param color neap.Color
---@param anchor? number From 0, the default, for its left edge at `x`, to 1 for its right.
local function write(text, x, y, size, color, anchor)
  draw.text(text, x, y, { font = look.FONT, size = size, color = color, pivot = { anchor or 0, 0.5 }, outline = 2 })
end

---@param x number
---@param y number
---@param width number
---@param share number
---@param color neap.Color
local function meter(x, y, width, share, color)
  draw.rect(x - 2, y - 2, width + 4, 10, { color = look.DEEP, alpha = 0.8, radius = 5 })
  draw.rect(x, y, width * share, 6, { color = color, radius = 3 })
end

function Hud:init()
  neap.mvc.facade("game"):view(self, {
    ["tally.multiplier"] = function() self:tween(self, 0.3, { swell = 1 }, { from = { swell = 1.7 } }) end,
  })
end

function Hud:update(dt)
  self.shown_points = math.min(neap.math.damp(self.shown_points, tally.points, 0.06, dt), tally.points)
end

function Hud:draw_score()
  local best = Records.is_counting and math.max(Records:best(), self.shown_points) or Records:best()
  write("Score", LEFT, 20, 12, look.DIM)
  write(look.figure(self.shown_points), LEFT, 43, 26, look.WHITE)
  write("Best", RIGHT, 20, 12, look.DIM, 1)
  write(look.figure(best), RIGHT, 43, 26, best > Records:best() and look.GOLD or look.WHITE, 1)
  meter(LEFT + 50, 70, 90, tally.chain, look.GOLD)
  write("×" .. tally.multiplier, LEFT + 21, 73, 2 * math.floor(11 * self.swell), look.GOLD, 0.5)
end

---@param node neap.Node
local function draw_ship(node)
  local ship = node:get(Ship)
  local cannons = node:get(Cannons)
  for life = 1, ship.lives do
    draw.sprite("assets/images/ship.png", LEFT - 18 + life * 32, BOTTOM, { scale_x = 0.56, scale_y = 0.56 })
  end
  for bomb = 1, ship.bombs do
    draw.sprite("assets/images/bomb.png", LEFT - 18 + bomb * 32, BOTTOM - 34, { scale_x = 0.7, scale_y = 0.7 })
  end
  for level = 1, cannons.max_power do
    local pose = { scale_x = 0.7, scale_y = 0.7, alpha = level <= cannons.power and 1 or 0.25 }
    draw.sprite("assets/images/power.png", RIGHT - 14 - (cannons.max_power - level) * 32, BOTTOM, pose)
  end
end

---@param node neap.Node
local function draw_guardian(node)
  local guardian = node:get(Guardian)
  local health = node:get(Health)
  local fight, left = guardian.fight, MIDDLE - BAR / 2
  write(tables.guardians:get(guardian.id).name, left, 20, 15, look.WHITE)
  for phase = 1, #guardian:phases() - guardian.number + 1 do
    draw.circle(left + BAR + 10 - phase * 15, 20, 4.5, { color = look.PINK })
  end
  local filled = fight.state == "arriving" and math.min(fight.time_in_state / 2, 1) or health.left / health.max
  meter(left, 35, BAR, filled, look.PINK)
  if fight.state == "fighting" then
    local phase = guardian:phase()
    write(phase.name, left, 56, 13, look.GOLD)
    write(tostring(math.ceil(math.max(phase.seconds - fight.time_in_state, 0))), left + BAR, 56, 13, look.DIM, 1)
  end
end

function Hud:draw()
  if Game.screens.state == "title" then return end
  draw.sprite("assets/images/shade.png", 0, 0, SHADE)
  self:draw_score()
  local ship = neap.scene.find("Ship")
  local boss = neap.scene.find("Boss")
  if ship then draw_ship(ship) end
  if boss then draw_guardian(boss) end
end

return Hud
