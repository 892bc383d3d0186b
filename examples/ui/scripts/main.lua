-- Harbour: a widget gallery, an inventory and settings. Each screen is a script in panels/, which `open` loads.
-- Edit one while it is open, and it is rebuilt in place.

neap.input.load("assets/input.toml")

require("harbour")
require("theme")

neap.events.on("widget_clicked", function() neap.audio.play("assets/sounds/gem.wav", { volume = 0.3 }) end)

neap.ui.open("Home")
