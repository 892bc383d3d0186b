-- A blob from an Aseprite export hops up to coins from a grid, and licks them up.
local COIN = { y = 226, scale_x = 2, scale_y = 2, animation = { sheet = "assets/coin.png", frame_size = { 24, 24 } } }

local Blob = neap.component("Blob", { speed = 90 })

function Blob:init()
  local animation = self.node.animation
  self:task(function()
    while true do
      local coin = neap.scene.spawn(COIN, { x = self.node.x < 320 and 520 or 120 })
      neap.task.await(animation:play("idle", { loops = 2 }))
      self.node.sprite.flip_x = coin.x < self.node.x
      self.coin = coin
      animation:play("hop")
      neap.task.wait_until(function() return math.abs(coin.x - self.node.x) < 70 end)
      neap.task.await(animation:play("lick"))
    end
  end)
  self:on(self.node, "animation_frame", function(frame, clip)
    if clip == "lick" and frame == 3 then self.coin.animation:play(nil, { loops = 1, destroys = true }) end
  end)
end

function Blob:update(dt)
  if self.node.animation.clip ~= "hop" then return end
  self.node.x = self.node.x + (self.node.sprite.flip_x and -1 or 1) * self.speed * dt
end

function Blob:draw()
  local x, y, width, height = self.node.animation:slice("tongue")
  if x and y and width and height then neap.draw.rect(x, y, width, height, { stroke = 0.4 }) end
end

neap.scene.spawn({ x = 320, y = 312, shape = { kind = "rect", width = 640, height = 100, color = "#1d3340" } })
neap.scene.spawn({
  x = 260,
  y = 196,
  scale_x = 3,
  scale_y = 3,
  animation = { sheet = "assets/blob.json" },
  components = { Blob },
})
