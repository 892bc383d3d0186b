local tables = require("tables")
local tally = require("tally")

---The rules of scoring. Kills and grazes build a chain, which multiplies all points. It drains while the player does
---neither, and a hit breaks it.
---@class Score: neap.Component
---@field heat number The multiplier, with the way to the next as its fraction.
---@field grace number Seconds until the chain starts to drain.
---@field is_flawless boolean Whether this phase has seen neither a hit nor a bomb.
---@field next_life integer The points that earn one.
local Score = neap.component("Score", { heat = 1, grace = 0, is_flawless = true, next_life = 250000 })

local KILL_HEAT, GRAZE_HEAT, MAX_HEAT = 0.08, 0.04, 8.999
local GRACE_SECONDS, DRAIN_PER_SECOND = 2.5, 0.5
local GRAZE_POINTS, GIFT_POINTS, PHASE_POINTS, FLAWLESS_POINTS = 20, 1000, 2000, 8000

function Score:init()
  tally.points, tally.multiplier, tally.chain = 0, 1, 0
  self:on("stage_began", function(stage)
    tally.stage, tally.grazes, tally.hits, self.grace = stage, 0, 0, 2 * GRACE_SECONDS
  end)
  self:on("enemy_died", function(enemy) self:add(enemy.points, KILL_HEAT) end)
  self:on("bullet_grazed", function()
    tally.grazes = tally.grazes + 1
    self:add(GRAZE_POINTS, GRAZE_HEAT)
  end)
  self:on("shot_landed", function() self.grace = GRACE_SECONDS end)
  self:on("gem_taken", function(points) self:add(points, 0) end)
  self:on("gift_taken", function() self:add(GIFT_POINTS, 0) end)
  self:on("ship_hit", function()
    tally.hits, self.heat, self.is_flawless = tally.hits + 1, 1, false
  end)
  self:on("bomb_dropped", function() self.is_flawless = false end)
  self:on("phase_began", function() self.is_flawless = true end)
  self:on("phase_ended", function(_, is_won)
    if not is_won then return end
    local points = self:add(self.is_flawless and FLAWLESS_POINTS or PHASE_POINTS, 0)
    neap.events.emit("phase_paid", points, self.is_flawless)
  end)
end

function Score:update(dt)
  self.grace = self.grace - dt
  if self.grace < 0 then self.heat = math.max(self.heat - DRAIN_PER_SECOND * dt, 1) end
  local multiplier = math.floor(self.heat)
  if multiplier > tally.multiplier then neap.events.emit("multiplier_rose") end
  tally.multiplier, tally.chain = multiplier, self.heat - multiplier
end

---@param points integer Before the chain multiplies them.
---@param heat number
---@return integer # What was added.
function Score:add(points, heat)
  self.heat, self.grace = math.min(self.heat + heat, MAX_HEAT), GRACE_SECONDS
  return self:pay(points * tally.multiplier)
end

---@param points integer Before the difficulty multiplies them.
---@return integer # What was added.
function Score:pay(points)
  local paid = math.floor(points * tables.difficulties:get(tally.difficulty).worth)
  tally.points = tally.points + paid
  if tally.points >= self.next_life then
    self.next_life = 2 * self.next_life
    neap.events.emit("life_earned")
  end
  return paid
end

return Score
