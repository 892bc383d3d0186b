-- The stock materials and one of the game's own, a television that shows a render target, and post effects.
local spawn, JELLY = neap.scene.spawn, "assets/jelly.png"
local TO_AND_FRO = { loops = math.huge, yoyo = true, ease = "in_out_sine" }

local SHOWS = {
  { shader = "flash", to = { amount = 1 } },
  { shader = "outline", uniforms = { color = "#ffe066" }, to = { width = 4 } },
  { shader = "dissolve", to = { amount = 0.7 } },
  { shader = "grayscale", to = { amount = 0 } },
  { shader = "blur", uniforms = { radius = 0 }, to = { radius = 6 } },
  { shader = "assets/ripple.wgsl", to = { shimmer = "#ff70d0" } },
}
for index, show in ipairs(SHOWS) do
  local x, material = index * 140 - 10, { shader = show.shader, uniforms = show.uniforms }
  local jelly = spawn({ x = x, y = 100, sprite = { image = JELLY }, material = material })
  spawn({ x = x, y = 170, text = { text = show.shader, color = "#8890b0" } })
  neap.tween.to(jelly.material.uniforms, 1.2, show.to, TO_AND_FRO)
end

-- A studio far from the rest, whose camera draws into the television's picture through a tube.
local picture = neap.assets.target("television", 360, 240)
spawn({
  x = 5000,
  camera = { target = picture, zoom = 2, background = "#2a5a8a" },
  post_effect = { shader = "crt" },
})
neap.tween.to(spawn({ x = 5000, rotation = -0.5, sprite = { image = JELLY } }), 2, { rotation = 0.5 }, TO_AND_FRO)
spawn({ x = 290, y = 360, shape = { kind = "rect", width = 384, height = 264, radius = 14, color = "#000000" } })
spawn({ x = 290, y = 360, sprite = { image = picture } })

spawn({ x = 710, y = 360, text = { text = "bloom", size = 64, color = "#ff7ad9" } })
spawn({ x = 710, y = 360, shape = { kind = "circle", radius = 120, stroke = 5, color = "#5ef2ff" } })
local effects = spawn({
  children = {
    { post_effect = { shader = "bloom", uniforms = { threshold = 0.8, amount = 1.5 } } },
    { post_effect = { shader = "vignette" } },
  },
})

local Switch = neap.manager("Switch")

function Switch:update()
  if neap.input.pressed("key:space") then effects.visible = not effects.visible end
end

function Switch:draw() neap.draw.text("Space turns the post effects off and on", 12, 510) end
