local Coin = require("components.coin")

---Counts coins, tumbles and time, and shows them while the level is played.
---@class Homeward.Score: neap.Manager
---@field level? neap.Node
local Score = neap.manager("Score", { coins = 0, all_coins = 0, tumbles = 0, seconds = 0 })

function Score:init()
  self:on("level_began", function(level)
    self.level, self.coins, self.tumbles, self.seconds = level, 0, 0, 0
  end)
  self:on("coin_taken", function() self.coins = self.coins + 1 end)
  self:on("hero_hurt", function() self.tumbles = self.tumbles + 1 end)
  self:on("home_reached", function() self.level = nil end)
end

function Score:update(dt)
  if not self.level or self.level.paused then return end
  self.seconds = self.seconds + dt
  -- Counted afresh, since saving the map can add coins.
  self.all_coins = self.coins + neap.scene.count(Coin)
end

function Score:draw()
  if not self.level then return end
  local width = neap.screen.size()
  neap.draw.rect(4, 4, 58, 16, { color = "#2b1d35b0", radius = 4 })
  neap.draw.sprite("assets/images/coin.png", 13, 12, { region = { 0, 0, 12, 12 }, filter = "nearest" })
  neap.draw.text(self.coins .. " / " .. self.all_coins, 22, 12, { size = 9, pivot = { 0, 0.5 } })
  neap.draw.rect(width - 36, 4, 32, 16, { color = "#2b1d35b0", radius = 4 })
  neap.draw.text(self:time(), width - 20, 12, { size = 9, pivot = { 0.5, 0.5 } })
end

---@return string
function Score:time() return ("%d:%02d"):format(math.floor(self.seconds / 60), math.floor(self.seconds % 60)) end

return Score
