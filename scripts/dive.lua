-- The steps of a dive, which are the same for the player and for the autopilot.

local Cannons = require("components.cannons")
local Score = require("components.score")
local Ship = require("components.ship")
local dive_scene = require("scenes.dive")
local ship = require("prefabs.ship")
local stage = require("scenes.stage")
local tables = require("tables")
local tally = require("tally")

local dive = {}

local STAGE_BONUS, UNHARMED_BONUS, GRAZE_BONUS, SPARE_BONUS = 10000, 30000, 50, 25000

---@param sea neap.Node
---@param pilot neap.ComponentType
---@param start Start
function dive.begin(sea, pilot, start)
  local scene = neap.scene.switch(dive_scene, { parent = sea })
  local lives = tables.difficulties:get(tally.difficulty).lives
  -- Who skips ahead gets the power that there was to find on the way.
  local power = start.stage + (start.phase and 1 or 0)
  neap.scene.spawn(
    ship,
    { parent = scene, components = { pilot, Ship({ lives = lives }), Cannons({ power = power }) } }
  )
  neap.scene.load(stage(start), { parent = scene })
end

---@return boolean
function dive.is_at_the_bottom() return tally.stage >= #tables.stages.rows end

---Goes on to the next stage, behind a wipe.
function dive.descend()
  local options = { effect = "wipe_down", duration = 1.2, overrides = { parent = neap.scene.find("Dive") } }
  neap.scene.transition(stage({ stage = tally.stage + 1 }), options)
end

---Pays the bonuses of a cleared stage.
---@return Line[]
function dive.settle()
  local score = neap.scene.find("Dive"):get(Score)
  local lines = {}
  local function bonus(name, points) table.insert(lines, { name = name, figure = score:pay(points) }) end
  bonus("Guardian", STAGE_BONUS * tally.stage)
  bonus(tally.grazes .. " grazes", GRAZE_BONUS * tally.grazes)
  bonus("Unharmed", tally.hits == 0 and UNHARMED_BONUS or 0)
  if dive.is_at_the_bottom() then
    local left = neap.scene.find("Ship"):get(Ship)
    bonus("Lives and bombs left", SPARE_BONUS * (2 * left.lives + left.bombs))
  end
  return lines
end

return dive
