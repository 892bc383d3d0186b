local yard = require("yard")

---Begins a round, pauses it, and offers another. It starts last, so that the others hear the round begin.
---@class Arena.Game: neap.Manager
local Game = neap.manager("Game", {}, { priority = -1 })

function Game:init()
  self:begin()
  neap.ui.open("Hud")
  self:on("round_ended", function(is_won)
    self:task(function()
      neap.task.wait(1)
      neap.task.await(
        neap.ui.open("Notice", { title = is_won and "The yard is clear" or "Out of power", button = "Again" })
      )
      self:begin()
    end)
  end)
end

function Game:begin()
  neap.scene.switch(yard)
  neap.audio.listener = neap.scene.find("Camera")
end

function Game:update()
  if not neap.input.pressed("pause") then return end
  self:task(function()
    local scene = assert(neap.scene.current())
    scene.paused = true
    neap.task.await(neap.ui.open("Notice", { title = "Paused", button = "Go on" }))
    scene.paused = false
  end)
end

return Game
