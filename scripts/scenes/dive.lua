local Effects = require("components.effects")
local Herald = require("components.herald")
local Mercy = require("components.mercy")
local Waves = require("components.waves")

---One attempt at the game. All that is spawned during it goes in here, and so ends with it.
---@type neap.Spec
return { name = "Dive", components = { Effects, Herald, Mercy, Waves } }
