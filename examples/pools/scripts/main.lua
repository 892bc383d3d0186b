-- A fountain that runs for three seconds in six. The pool grows to its limit, and is culled while it rests.
local Drop = neap.component("Drop", { vx = 0, vy = 0 })

function Drop:init(angle, speed)
  self.vx, self.vy = math.sin(angle) * speed, -math.cos(angle) * speed
end

function Drop:update(dt)
  local node = self.node
  self.vy = self.vy + 600 * dt
  node.x, node.y = node.x + self.vx * dt, node.y + self.vy * dt
  if node.y > 680 then node:destroy() end
end

local drops = neap.pool.new({
  prefab = { shape = { kind = "circle", radius = 3, color = "#5ec8f2" }, components = { Drop } },
  preload = { count = 200, per_frame = 50 },
  limit = 1000,
  recycle = true,
  cull = { above = 200, interval = 0.1, max = 50 },
})

local Fountain = neap.manager("Fountain")

function Fountain.update()
  if neap.time.now % 6 > 3 then return end
  for _ = 1, 8 do
    drops:spawn({ x = 640, y = 680 }, math.random() * 0.6 - 0.3, 600 + math.random() * 200)
  end
end

function Fountain.draw()
  neap.draw.text(("%d live, %d idle"):format(drops.live, drops.idle), 24, 24, { size = 24 })
  neap.draw.rect(24, 64, drops.total / 4, 8, { color = "#555555" })
  neap.draw.rect(24, 64, drops.live / 4, 8, { color = "#5ec8f2" })
end
