local Score = require("managers.score")

---Gives the game's events their sounds and music. The autopilot plays in silence.
---@class Sounds: neap.Manager
local Sounds = neap.manager("Sounds")

local CUES = {
  { event = "dive_began", sound = "assets/sounds/dive.wav", volume = 0.5 },
  { event = "ship_fired", sound = "assets/sounds/shot.wav", volume = 0.08 },
  { event = "ship_hit", sound = "assets/sounds/blast.wav", volume = 0.8 },
  { event = "enemy_died", sound = "assets/sounds/pop.wav", volume = 0.45 },
  { event = "gem_taken", sound = "assets/sounds/gem.wav", volume = 0.2 },
  { event = "boss_arrived", sound = "assets/sounds/alarm.wav", volume = 0.5 },
}

local function fade_music()
  local music = neap.audio.current_music
  if music then music:fade_out(1.5) end
end

function Sounds:init()
  for _, cue in ipairs(CUES) do
    local sound = neap.assets.load(cue.sound)
    self:on(cue.event, function()
      -- A little spread in pitch keeps a repeated sound from wearing.
      if not Score.is_demo then neap.audio.play(sound, { volume = cue.volume, pitch = 0.95 + 0.1 * math.random() }) end
    end)
  end

  self:on("dive_began", function(is_demo)
    if is_demo then return fade_music() end
    neap.audio.music("assets/music/loop.wav", { intro = "assets/music/intro.wav", volume = 0.45, fade = 0.3 })
  end)
  self:on("ship_lost", fade_music)
  self:on("pause_changed", function(is_paused) neap.audio.bus("master").paused = is_paused end)
end

return Sounds
