---Gives the game's events their sounds, so that the rules need not think of them.
---@class Homeward.Sounds: neap.Manager
local Sounds = neap.manager("Sounds")

local CUES = {
  hero_jumped = "assets/sounds/jump.wav",
  hero_hurt = "assets/sounds/hurt.wav",
  coin_taken = "assets/sounds/coin.wav",
  enemy_stomped = "assets/sounds/stomp.wav",
  mushroom_sprang = "assets/sounds/boing.wav",
  flag_raised = "assets/sounds/flag.wav",
  home_reached = "assets/sounds/fanfare.wav",
}

function Sounds:init()
  neap.audio.music("assets/sounds/tune.wav", { volume = 0.35 })
  for event, sound in pairs(CUES) do
    self:on(event, function() neap.audio.play(sound, { volume = 0.35 }) end)
  end
end

return Sounds
