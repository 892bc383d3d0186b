-- Draws what the Player on the same node has heard.
local Player = require("player")
local rules = require("rules")

local draw = neap.draw

local View = neap.component("View")

local OWN, OTHER = { color = "#ffd166" }, { color = "#e8eef5" }
local CENTRED, LARGE = { pivot = { 0.5, 0.5 } }, { pivot = { 0.5, 0.5 }, size = 48 }

function View:draw()
  local player = assert(self.node:get(Player))
  local state, middle = player.state, rules.WIDTH / 2
  if not (state and state.is_playing and player.side) then draw.text(player.notice, middle, 140, CENTRED) end
  if not state then return end
  for index, side in ipairs(state.sides) do
    local height = rules.PADDLE_HEIGHT
    draw.rect(rules.PADDLE_X[index] - 5, side.y - height / 2, 10, height, index == player.side and OWN or OTHER)
    draw.text(tostring(side.score), middle + (index - 1.5) * 160, 50, LARGE)
  end
  draw.circle(state.ball.x, state.ball.y, rules.RADIUS, OTHER)
  local rtt = player.connection.rtt
  if rtt then draw.text(("%.0f ms"):format(rtt * 1000), middle, rules.HEIGHT - 20, CENTRED) end
end

return View
