local Effects = require("components.effects")
local Waves = require("components.waves")

---One attempt at the game. All that is spawned during it goes in here, and so ends with it.
---@type neap.Spec
return { name = "Dive", components = { Effects, Waves } }
