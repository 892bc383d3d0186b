-- Snow, a fire with its smoke, a comet, and pooled fireworks that end with their sparks.
local spawn, UP = neap.scene.spawn, -math.pi / 2

-- stylua: ignore start
spawn({ x = 320, y = -10, particles = {
  rate = 25, prewarm = 12, life = 12, shape = { kind = "rect", width = 700 },
  direction = -UP, spread = 0.5, speed = { 30, 50 }, size = { 1.5, 4 }, color = "#cfe4ff90",
} })

spawn({ x = 130, y = 320, particles = {
  rate = 14, life = { 2.5, 3.5 }, direction = UP, spread = 0.4, speed = 70, gravity = { 14, 0 }, drag = 0.2,
  size = 60, size_over_life = { 0.3, 1 }, color_over_life = { "#55555500", "#55555560", "#33333300" },
} })
spawn({ x = 130, y = 320, particles = {
  rate = 260, life = { 0.5, 1 }, shape = { kind = "circle", radius = 16 }, speed = 12, gravity = { 0, -220 },
  size = { 12, 22 }, size_over_life = { 1, 0.7, 0 }, blend = "add",
  color_over_life = { "#ffb04050", "#ff501850", "#a0100000" },
} })

local orbit = spawn({ x = 500, y = 260, children = { { x = 70, particles = {
  rate = 240, life = 0.9, speed = { 0, 14 }, size = 9, size_over_life = { 1, 0 }, blend = "add",
  color_over_life = { "#ffffff", { at = 0.1, value = "#5ec8f2" }, "#3040ff00" },
} } } })

local fireworks = neap.pool.new({ prefab = { particles = {
  burst = 180, life = { 1, 1.6 }, speed = { 60, 240 }, drag = 2.5, gravity = { 0, 70 },
  size = 3, stretch = 3, orient = true, blend = "add", color_over_life = { "#ffffff", "#ffffff", "#ffffff00" },
  destroys = true,
} } })
-- stylua: ignore end

neap.tween.to(orbit, 1.6, { rotation = 2 * math.pi }, { loops = math.huge })
neap.timer.every(0.7, function()
  local color = ({ "#ff6f91", "#ffd166", "#7dffb0" })[math.random(3)]
  fireworks:spawn({ x = math.random(240, 560), y = math.random(70, 140), particles = { color = color } })
end)
