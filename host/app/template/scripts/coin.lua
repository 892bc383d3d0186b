local Coin = neap.component("Coin", { reach = 32 })

local MARGIN = 80

function Coin:update()
  local node, player = self.node, neap.scene.find("Player")
  if player and (player.x - node.x) ^ 2 + (player.y - node.y) ^ 2 < self.reach ^ 2 then
    local width, height = neap.screen.size()
    node.x = MARGIN + math.random() * (width - 2 * MARGIN)
    node.y = MARGIN + math.random() * (height - 2 * MARGIN)
    neap.events.emit("coin_taken")
  end
end

function Coin:draw() neap.draw.circle(0, 0, 12 + 2 * math.sin(neap.time.now * 6), { color = "#ffd54f" }) end

return Coin
