-- Undertow, a bullet-hell shooter. docs/bundled-game.md is the tour.

neap.input.bind("move", { "key:wasd", "key:arrows", "pad:left_stick", "pad:dpad" })
neap.input.bind("fire", { "key:space", "key:z", "pad:south", "pad:right_trigger" })
neap.input.bind("creep", { "key:left_shift", "key:right_shift", "pad:left_trigger" })
neap.input.bind("bomb", { "key:x", "key:e", "pad:east", "mouse:right" })
neap.input.bind("follow", { "mouse:left" })
neap.input.bind("pause", { "key:escape", "key:p", "pad:start", "mouse:middle" })
neap.input.bind("leave", { "key:q", "pad:select" })

-- Who steers with WASD works the menus with those keys too.
for way, key in pairs({ up = "key:w", left = "key:a", down = "key:s", right = "key:d" }) do
  neap.input.bind("ui_" .. way, { key, "key:" .. way, "pad:dpad_" .. way, "pad:left_stick_" .. way })
end

-- Each of these declares a manager, and the engine starts them once this file has run.
require("managers.game")
require("managers.preferences")
require("managers.records")
require("managers.sounds")
require("managers.music")
require("managers.hud")
