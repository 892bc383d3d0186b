-- Undertow, a bullet-hell shooter. docs/bundled-game.md is the tour.

neap.input.bind("move", {
  left = { "key:a", "key:left" },
  right = { "key:d", "key:right" },
  up = { "key:w", "key:up" },
  down = { "key:s", "key:down" },
})
neap.input.bind("fire", { "key:space", "key:z" })
neap.input.bind("creep", { "key:left_shift", "key:right_shift" })
neap.input.bind("confirm", { "key:enter", "key:numpad_enter" })
neap.input.bind("pause", { "key:escape", "key:p" })
neap.input.bind("leave", { "key:q" })

-- Each of these declares a manager, and the engine starts them once this file has run.
require("managers.game")
require("managers.score")
require("managers.sounds")
require("managers.hud")
