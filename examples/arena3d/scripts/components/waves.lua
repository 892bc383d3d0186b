local Beetle = require("components.beetle")
local tally = require("tally")

---Drops each wave into the yard once the last is gone.
---@class Arena.Waves: neap.Component
local Waves = neap.component("Waves")

local WAVES = { { biters = 3, spitters = 0 }, { biters = 4, spitters = 2 }, { biters = 6, spitters = 3 } }

function Waves:init()
  tally.wave, tally.beetles = 0, 0
  self:task(function()
    for number, wave in ipairs(WAVES) do
      neap.task.wait(2)
      tally.wave = number
      self:drop(wave.biters, wave.spitters)
      neap.task.wait_until(function() return neap.scene.count(Beetle) == 0 end)
      if not neap.scene.find("Battery") then
        neap.scene.spawn("assets/prefabs/battery.prefab.toml", { parent = self.node, x = -7, y = 2.2, z = -4 })
      end
    end
    if tally.health > 0 then neap.events.emit("round_ended", true) end
  end)
end

function Waves:update() tally.beetles = neap.scene.count(Beetle) end

---@param biters integer
---@param spitters integer
function Waves:drop(biters, spitters)
  for index = 1, biters + spitters do
    local x, z = neap.math.rotate(0, -12, 2 * math.pi * (index - 1) / (biters + spitters))
    local prefab = index <= biters and "assets/prefabs/biter.prefab.toml" or "assets/prefabs/spitter.prefab.toml"
    neap.scene.spawn(prefab, { parent = self.node, x = x, y = 6, z = z })
  end
  neap.events.emit("wave_began")
end

return Waves
