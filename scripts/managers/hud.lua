local Enemy = require("components.enemy")
local Game = require("managers.game")
local Ship = require("components.ship")
local Waves = require("components.waves")
local arena = require("arena")
local look = require("look")
local tally = require("tally")

---Draws the figures. A manager draws in screen space, so they do not shake.
---@class Hud: neap.Manager
---@field shown_points number Rolls towards the score.
local Hud = neap.manager("Hud", { shown_points = 0 })

local draw = neap.draw
local MIDDLE, MARGIN = arena.WIDTH / 2, 24
local WHITE, DIM, PINK, GOLD = look.WHITE, look.DIM, look.PINK, look.GOLD
local LEFT, CENTER, RIGHT = { 0, 0.5 }, { 0.5, 0.5 }, { 1, 0.5 }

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

function Hud:init()
  neap.mvc.facade("game"):view(self, {
    ["tally.points"] = function(points) self:tween(self, 0.3, { shown_points = points }) end,
  })
end

function Hud:draw()
  if Game.screens.state ~= "title" then figures() end
  if Game.screens.state == "attract" then
    local alpha = 0.75 + 0.25 * math.sin(neap.time.unscaled_now * 4)
    draw.text("Press Enter to dive", MIDDLE, arena.HEIGHT - 30, { size = 22, pivot = CENTER, alpha = alpha })
  end
end

return Hud
