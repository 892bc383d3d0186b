local Ship = require("components.ship")

---Works a ship's controls from the keys, a pad or the mouse. Its priority puts it before the ship in each frame.
---@class Player: neap.Component
local Player = neap.component("Player", {}, { priority = 1 })

local input = neap.input

function Player:init()
  self:on("ship_hit", function() input.rumble(0.4) end)
end

function Player:update(dt)
  local node = self.node
  local ship = node:get(Ship)
  ship.is_firing, ship.is_creeping = input.down("fire") or input.down("follow"), input.down("creep")
  ship.steer_x, ship.steer_y = input.vector("move")
  if input.down("follow") and dt > 0 then
    local x, y = input.mouse_position()
    local step = ship:top_speed() * dt
    ship.steer_x, ship.steer_y = neap.math.approach_point(0, 0, (x - node.x) / step, (y - node.y) / step, 1)
  end
  if input.pressed("bomb") then ship:drop_bomb() end
end

return Player
