local tally = require("tally")

---Counts points, and keeps the player's best between runs. The autopilot's points never count as a best.
---@class Score: neap.Manager
---@field is_demo boolean
local Score = neap.manager("Score", { is_demo = true })

local SAVE = "scores"

function Score:init()
  local saved = neap.save.read(SAVE)
  tally.best = saved and saved.best or 0
  self:on("dive_began", function(is_demo)
    self:save()
    tally.points, tally.is_record, self.is_demo = 0, false, is_demo
  end)
  self:on("enemy_died", function(enemy) self:add(enemy.points) end)
  self:on("gem_taken", function(points) self:add(points) end)
  self:on("ship_lost", function() self:save() end)
end

---@param points integer
function Score:add(points)
  tally.points = tally.points + points
  if not self.is_demo and tally.points > tally.best then
    tally.best, tally.is_record = tally.points, true
  end
end

function Score:save()
  if not tally.is_record then return end
  local is_saved, why = neap.save.write(SAVE, { best = tally.best })
  if not is_saved then neap.log.warn("the best score was not saved: " .. why, { tag = "score" }) end
end

-- Closing the window in the middle of a dive keeps its record.
function Score:destroyed() self:save() end

return Score
