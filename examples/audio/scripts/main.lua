-- Music with an intro and a loop, a beacon that circles the listener, and ripples that last as long as their sound.
local audio, input = neap.audio, neap.input
local width, height = neap.screen.size()
local HELP = "Click: a sound there    M: music in or out    R: rewind    B: mute the effects    P: pause everything"

local Beacon = neap.component("Beacon", { angle = 0 })

function Beacon:init()
  self.sound = audio.play("assets/gem.wav", { at = self.node, range = 700, loop = true, volume = 0.2 })
end

function Beacon:update(dt)
  self.angle = self.angle + dt
  self.node.x, self.node.y = width / 2 + 320 * math.cos(self.angle), height / 2 + 120 * math.sin(self.angle)
  self.sound.pitch = 0.5 + 0.05 * math.sin(self.angle)
end

local function ripple(x, y)
  local node = neap.scene.spawn({ x = x, y = y, shape = { kind = "circle", radius = 10, color = "#ffb347" } })
  neap.tween.to(node, 1, { scale_x = 6, scale_y = 6, alpha = 0 })
  audio.play("assets/pop.wav", { at = node, destroys = node, limit = 4, pitch = 1.3 - y / height })
end

local function start_music(fade) audio.music("assets/loop.wav", { intro = "assets/intro.wav", fade = fade }) end

local Desk = neap.manager("Desk")

function Desk:init()
  start_music(0)
  self.beacon =
    neap.scene.spawn({ shape = { kind = "circle", radius = 12, color = "#7bd88f" }, components = { Beacon } })
end

function Desk:update()
  local music, effects, master = audio.current_music, audio.bus("sfx"), audio.bus("master")
  if input.pressed("mouse:left") then ripple(input.mouse_position()) end
  if input.pressed("key:b") then effects.muted = not effects.muted end
  if input.pressed("key:r") and music then music:seek(0) end
  if input.pressed("key:m") and music then music:fade_out(1) end
  if input.pressed("key:m") and not music then start_music(2) end
  if input.pressed("key:p") then master.paused = not master.paused end
  self.beacon.paused = master.paused
end

function Desk.draw()
  local music = audio.current_music
  neap.draw.text(HELP, 24, 24)
  neap.draw.text(("Effects playing: %d"):format(audio.voice_count), 24, 52)
  neap.draw.circle(width / 2, height / 2, 6)
  if music then neap.draw.rect(24, height - 32, (width - 48) * music.time / music.duration, 8) end
end
