---Turns the game's events into sparks and shakes.
---@class Homeward.Effects: neap.Component
local Effects = neap.component("Effects")

local SPARKS = { coin_taken = "#ffd845", enemy_stomped = "#fff3dc", flag_raised = "#a5f2e0", hero_hurt = "#f58236" }

function Effects:init()
  local sparks = self:own(neap.pool.new({ prefab = "assets/prefabs/sparks.prefab.toml" }))
  for event, color in pairs(SPARKS) do
    self:on(event, function(node)
      local x, y = node:world_position()
      sparks:spawn({ parent = self.node, x = x, y = y, particles = { color = color } })
    end)
  end

  local camera = assert(self.node:child("camera")).camera
  self:on("enemy_stomped", function() camera:shake(2, 0.15) end)
  self:on("hero_hurt", function() camera:shake(4, 0.3) end)
end

return Effects
