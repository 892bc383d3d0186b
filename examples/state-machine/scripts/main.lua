-- Villagers in a side view, who idle and wander as their blackboards say. Space startles them.
local GROUND, LEFT, RIGHT = 400, 40, 760
local dice = neap.random.stream()

local idle = {}

function idle:enter()
  self.board.goal = neap.math.clamp(self.board.home + dice:number(-1, 1) * self.board.range, LEFT, RIGHT)
  self:after(self.board.idle_time * dice:number(0.5, 1.5), function() self:go("wander") end)
end

local wander = {}

function wander:enter() self.node.scale_x = self.board.goal < self.node.x and -1 or 1 end

function wander:update(dt)
  self.node.x = neap.math.approach(self.node.x, self.board.goal, self.board.speed * dt)
  if self.node.x == self.board.goal then self:go("idle") end
end

local jump = { to = { "calm" } }

function jump:enter() self.speed = -420 end

function jump:fixed_update(dt)
  self.speed = self.speed + 1400 * dt
  self.node.y = math.min(self.node.y + self.speed * dt, GROUND)
  if self.node.y == GROUND then self:go("calm") end
end

local Life = neap.fsm.define("Life", {
  initial = "calm",
  states = { calm = { initial = "idle", states = { idle = idle, wander = wander } }, jump = jump },
})

local Villager = neap.component("Villager", { idle_time = 1.5, speed = 70, range = 150 })

function Villager:init()
  self.brain =
    Life:start(self, { home = self.node.x, idle_time = self.idle_time, speed = self.speed, range = self.range })
end

function Villager:update()
  if neap.input.pressed("key:space") then self.brain:go("jump") end
end

local Village = neap.manager("Village")

function Village:draw()
  neap.draw.text("Space startles the villagers", 24, 24, { size = 24 })
  neap.draw.rect(0, GROUND, 800, 200, { color = "#3d5a40" })
  for villager in neap.scene.each(Villager) do
    neap.draw.text(villager.brain.state, villager.node.x, villager.node.y - 70, { pivot = { 0.5, 0.5 } })
  end
end

for index, color in ipairs({ "#ffb347", "#7bd88f", "#8ab4ff" }) do
  neap.scene.spawn({
    x = index * 200,
    y = GROUND,
    shape = { kind = "polygon", points = { -18, 0, 0, -40, 18, 0 }, color = color },
    children = { { x = 4, y = -44, shape = { kind = "circle", radius = 10, color = "#ffe0bd" } } },
    components = { Villager({ idle_time = index / 2, speed = 130 - index * 25 }) },
  })
end
