---Counts points, and keeps the player's best between runs. The autopilot's points never count as a best.
---@class Score: neap.Manager
---@field points integer
---@field best integer
---@field is_record boolean Whether this dive has beaten the best.
---@field is_demo boolean
local Score = neap.manager("Score", { points = 0, best = 0, is_record = false, is_demo = true })

local BEST_FILE = "user/best.txt"

function Score:init()
  -- No file, or one with no number in it, is a fresh start.
  self.best = tonumber((neap.fs.read(BEST_FILE) or ""):match("%d+") or "0") --[[@as integer]]
  self:on("dive_began", function(is_demo)
    self:save()
    self.points, self.is_record, self.is_demo = 0, false, is_demo
  end)
  self:on("enemy_died", function(enemy) self:add(enemy.points) end)
  self:on("gem_taken", function(points) self:add(points) end)
  self:on("ship_lost", function() self:save() end)
end

---@param points integer
function Score:add(points)
  self.points = self.points + points
  if not self.is_demo and self.points > self.best then
    self.best, self.is_record = self.points, true
  end
end

function Score:save()
  if not self.is_record then return end
  local is_saved, why = neap.fs.write(BEST_FILE, ("%d\n"):format(self.best))
  if not is_saved then print("the best score was not saved: " .. why) end
end

-- Closing the window in the middle of a dive keeps its record.
function Score:destroyed() self:save() end

return Score
