local Score = require("managers.score")

---Tells how the run went, and offers another.
---@class Homeward.Ending: neap.Component
local Ending = neap.component("Ending")

local RESULT = "Coins %d / %d     Time %s     Tumbles %d\nJump to play again"

function Ending:init()
  local label = assert(self.node:child("result")).text
  label.text = RESULT:format(Score.coins, Score.all_coins, Score:time(), Score.tumbles)
end

function Ending:update()
  if not neap.input.pressed("jump") then return end
  self.enabled = false
  neap.events.emit("replay_chosen")
end

return Ending
