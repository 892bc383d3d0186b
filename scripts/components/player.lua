local Ship = require("components.ship")

---Works a ship's controls from the keyboard. Its priority puts it before the ship in each frame.
---@class Player: neap.Component
local Player = neap.component("Player", {}, { priority = 1 })

function Player:update()
  local ship = self.node:get(Ship) --[[@as Ship]]
  ship.steer_x, ship.steer_y = neap.input.vector("move")
  ship.is_firing, ship.is_creeping = neap.input.down("fire"), neap.input.down("creep")
end

return Player
