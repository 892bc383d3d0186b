-- The game behind the menus: a boat to try the controls on. It polls as any game does, and sees nothing of what the UI
-- takes.

local draw, input = neap.draw, neap.input

local Harbour = neap.manager("Harbour", { boat = 0.56, heading = 1, lift = 0, rise = 0 })

local HORIZON = 0.7 -- of the screen's height
local WAVES = { "#2d3576", "#232c66", "#1a2355", "#121a42" }
local WAVE_POINTS = 64

function Harbour:update(dt)
  local way = input.axis("sail")
  self.boat = neap.math.clamp(self.boat + way * dt / 5, 0.1, 0.9)
  if way ~= 0 then self.heading = way < 0 and -1 or 1 end
  if input.pressed("jump") and self.lift == 0 then self.rise = 520 end
  self.rise = self.rise - 1400 * dt
  self.lift = math.max(self.lift + self.rise * dt, 0)
end

local points = {}

---@param index integer From the horizon to the front.
local function draw_wave(index)
  local width, height = neap.screen.size()
  local level = height * (HORIZON + 0.075 * (index - 1))
  for step = 0, WAVE_POINTS do
    local phase = step * 0.9 / index + neap.time.now * 0.3 * index + index * 2
    points[2 * step + 1], points[2 * step + 2] = width * step / WAVE_POINTS, level + math.sin(phase) * (index * 3 - 2)
  end
  local last = 2 * WAVE_POINTS + 2
  points[last + 1], points[last + 2], points[last + 3], points[last + 4] = width, height, 0, height
  draw.polygon(points, { color = WAVES[index] })
end

function Harbour:draw()
  local width, height = neap.screen.size()
  local now, horizon = neap.time.now, height * HORIZON
  draw.sprite("assets/images/sky.png", 0, 0, { pivot = { 0, 0 }, scale_x = width / 4, scale_y = (horizon + 4) / 256 })
  for star = 1, 70 do
    local x, y = star * star * 0.618 % 1, star * 0.414 % 1
    local shine = (1 - y) * (0.7 + 0.3 * math.sin(now * 2 + star))
    draw.circle(x * width, y * horizon, 0.9 + star % 3 * 0.35, { color = { 1, 1, 1, shine } })
  end
  draw.sprite("assets/images/moon.png", width * 0.62, horizon * 0.3)
  draw.sprite("assets/images/lighthouse.png", width - 230, horizon + 6, { pivot = { 0.5, 1 } })
  draw_wave(1)
  draw_wave(2)
  draw.sprite("assets/images/boat.png", self.boat * width, height * (HORIZON + 0.15) + 30 - self.lift, {
    pivot = { 0.5, 1 },
    rotation = math.sin(now * 1.3) * 0.04,
    scale_x = self.heading,
  })
  draw_wave(3)
  draw_wave(4)
end

return Harbour
