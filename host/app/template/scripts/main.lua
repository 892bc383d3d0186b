-- This runs once, at start. Walk with WASD, the arrow keys or a pad, and pick up the coins.
local Coin = require("coin")
local Player = require("player")

neap.input.bind("move", { "key:wasd", "key:arrows", "pad:left_stick", "pad:dpad" })

local Game = neap.manager("Game", { score = 0 })

function Game:init()
  neap.scene.spawn({ name = "Player", x = 320, y = 270, z_index = 1, components = { Player } })
  neap.scene.spawn({ name = "Coin", x = 640, y = 270, components = { Coin } })
  self:on("coin_taken", function() self.score = self.score + 1 end)
end

function Game:update()
  if neap.input.pressed("key:escape") then neap.quit() end
end

function Game:draw()
  neap.draw.text("Score " .. self.score, 16, 12, { size = 28 })
  neap.draw.text("WASD or arrows to move, Escape to quit", 16, 50, { size = 16, color = "#9aa7bd" })
end
