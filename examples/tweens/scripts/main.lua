-- One ball for each family of curves, a ship on a spline, and a looping sequence.
local tween = neap.tween

local FAMILIES = { "sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce" }
for row, family in ipairs(FAMILIES) do
  local ease, y = "out_" .. family, 20 + row * 28
  neap.scene.spawn({ x = 20, y = y, text = { text = ease, pivot = { 0, 0.5 } } })
  local ball = neap.scene.spawn({ x = 140, y = y, shape = { kind = "circle", radius = 8, color = "#5ec8f2" } })
  tween.to(ball, 2, { x = 340 }, { ease = ease, loops = math.huge, yoyo = true })
end

local hull = { kind = "polygon", points = { 14, 0, -10, 9, -10, -9 }, color = "#ffb347" }
local ship = neap.scene.spawn({ x = 600, y = 180, shape = hull })
local eight = { 80, -90, 140, 0, 80, 90, -80, -90, -140, 0, -80, 90, 0, 0 }
tween.to(
  ship,
  220,
  {},
  { path = eight, relative = true, spline = true, orient = true, by_speed = true, loops = math.huge }
)

local box = neap.scene.spawn({ x = 140, y = 420, shape = { kind = "rect", width = 40, height = 40 } })
local label = neap.scene.spawn({ x = 440, y = 420, text = { text = "Laps: 0" } })
local laps = 0

local wobble = tween.sequence({ loops = 4, yoyo = true }):append(box, 0.08, { scale_x = 1.3, scale_y = 0.7 })
tween
  .sequence({ loops = math.huge })
  :append(box, 1, { x = 340, rotation = math.pi }, { ease = "in_out_cubic" })
  :join(box.shape, 1, { color = "#f25e7a" })
  :append(wobble)
  :wait(0.3)
  :append(box, 0.6, { x = 140, shape = { color = "#ffffff" } }, { ease = "out_back" })
  :call(function()
    laps = laps + 1
    label.text.text = "Laps: " .. laps
  end)
