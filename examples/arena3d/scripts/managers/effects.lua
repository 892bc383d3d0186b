---Gives the game's events their sounds and sparks, so that the rules need not think of them.
---@class Arena.Effects: neap.Manager
local Effects = neap.manager("Effects")

---Each of these events comes with the node that it happened to.
---@type table<string, {sound: string, sparks?: string}>
local CUES = {
  hero_jumped = { sound = "assets/sounds/jump.wav" },
  hero_swung = { sound = "assets/sounds/swing.wav" },
  hero_hurt = { sound = "assets/sounds/hurt.wav", sparks = "#ff5a40" },
  thing_struck = { sound = "assets/sounds/clang.wav", sparks = "#fff0b0" },
  beetle_burst = { sound = "assets/sounds/pop.wav", sparks = "#ffb030" },
  beetle_spat = { sound = "assets/sounds/spit.wav" },
  spit_splashed = { sound = "assets/sounds/spit.wav", sparks = "#9dff6a" },
  battery_taken = { sound = "assets/sounds/charge.wav", sparks = "#8ff4ff" },
}

function Effects:init()
  neap.audio.music("assets/sounds/loop.wav", { volume = 0.3 })
  local sparks = self:own(neap.pool.new({ prefab = "assets/prefabs/sparks.prefab.toml" }))
  for event, cue in pairs(CUES) do
    self:on(event, function(node)
      neap.audio.play(cue.sound, { at = node, volume = 0.5, near = 7, range = 40 })
      if not cue.sparks then return end
      sparks:spawn({ x = node.x, y = node.y + 0.5, z = node.z, particles3d = { color = cue.sparks } })
    end)
  end
  self:on("wave_began", function() neap.audio.play("assets/sounds/alarm.wav", { volume = 0.3 }) end)
  self:on("round_ended", function(is_won)
    if is_won then neap.audio.play("assets/sounds/fanfare.wav", { volume = 0.4 }) end
  end)
end

return Effects
