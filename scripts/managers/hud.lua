local Enemy = require("components.enemy")
local Game = require("managers.game")
local Ship = require("components.ship")
local Waves = require("components.waves")
local arena = require("arena")
local tally = require("tally")

---Draws the figures and the banners. A manager draws in screen space, so they do not shake.
---@class Hud: neap.Manager
---@field shown_points number Rolls towards the score.
local Hud = neap.manager("Hud", { shown_points = 0 })

local draw = neap.draw
local MIDDLE, MARGIN = arena.WIDTH / 2, 24
local WHITE, DIM, CYAN, PINK, GOLD = "#f2fdff", "#8fb4cc", "#5ff2ff", "#ff4fa3", "#ffd75e"
local LEFT, CENTER, RIGHT = { 0, 0.5 }, { 0.5, 0.5 }, { 1, 0.5 }

---@param text string
---@param y number
---@param size number
---@param color neap.Color
local function centered(text, y, size, color)
  local style = { size = size, color = color, pivot = CENTER }
  draw.text(text, MIDDLE, y, style)
end

---@param text string
---@param y number
local function prompt(text, y)
  local alpha = 0.75 + 0.25 * math.sin(neap.time.unscaled_now * 4)
  draw.text(text, MIDDLE, y, { size = 22, color = WHITE, pivot = CENTER, alpha = alpha })
end

---A dark band across the screen, with a heading.
---@param heading string
---@param color neap.Color
local function banner(heading, color)
  draw.rect(0, 230, arena.WIDTH, 270, { color = "#030616", alpha = 0.86 })
  draw.rect(0, 228, arena.WIDTH, 3, { color = color })
  draw.rect(0, 499, arena.WIDTH, 3, { color = color })
  draw.sprite("assets/images/glow.png", MIDDLE, 305, { color = color, alpha = 0.25, scale_x = 14, scale_y = 2.2 })
  centered(heading, 305, 68, WHITE)
end

local function figures()
  draw.text("SCORE", MARGIN, 24, { size = 13, color = DIM, pivot = LEFT })
  draw.text(math.floor(Hud.shown_points), MARGIN, 50, { size = 30, color = WHITE, pivot = LEFT })
  draw.text("BEST", arena.WIDTH - MARGIN, 24, { size = 13, color = DIM, pivot = RIGHT })
  draw.text(
    tally.best,
    arena.WIDTH - MARGIN,
    50,
    { size = 30, color = tally.is_record and GOLD or WHITE, pivot = RIGHT }
  )

  local waves = neap.scene.find("Dive"):get(Waves) --[[@as Waves]]
  draw.text("WAVE " .. waves.number, arena.WIDTH - MARGIN, 84, { size = 15, color = DIM, pivot = RIGHT })

  local ship, boss = neap.scene.find("Ship"), neap.scene.find("Boss")
  for life = 1, ship and ship:get(Ship).lives or 0 do
    draw.sprite("assets/images/ship.png", MARGIN - 17 + life * 30, 86, { scale_x = 0.5, scale_y = 0.5 })
  end
  if boss then
    local enemy = boss:get(Enemy) --[[@as Enemy]]
    draw.rect(MIDDLE - 243, 21, 486, 14, { color = "#030616", alpha = 0.7, radius = 7 })
    draw.rect(MIDDLE - 240, 24, 480 * enemy.health / enemy.max_health, 8, { color = PINK, radius = 4 })
  end
end

---What each of the game's screens draws over the scene.
---@type table<string, fun()>
local screens = { playing = figures }

function screens.title()
  banner("U N D E R T O W", CYAN)
  prompt("Press Enter to dive", 385)
  centered("Arrows or WASD steer  ·  Space fires  ·  Shift creeps  ·  Esc pauses  ·  Q quits", 432, 16, DIM)
  if tally.best > 0 then centered("Best " .. tally.best, 466, 16, GOLD) end
end

function screens.attract()
  figures()
  prompt("Press Enter to dive", arena.HEIGHT - 30)
end

function screens.paused()
  figures()
  banner("PAUSED", GOLD)
  prompt("Press Esc to go on", 400)
  centered("Q gives up", 445, 16, DIM)
end

function screens.over()
  figures()
  banner("GAME OVER", PINK)
  centered((tally.is_record and "A new best: %d" or "You scored %d"):format(tally.points), 375, 24, GOLD)
  prompt("Press Enter to dive again", 425)
  centered("Q goes to the title", 465, 16, DIM)
end

function Hud:init()
  neap.mvc.facade("game"):view(self, {
    ["tally.points"] = function(points) self:tween(self, 0.3, { shown_points = points }) end,
  })
end

function Hud:draw() screens[Game.screens.state]() end

return Hud
