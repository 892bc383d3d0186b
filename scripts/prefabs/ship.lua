local Ship = require("components.ship")
local arena = require("arena")
local layers = require("layers")

---A ship with no pilot: whoever spawns it adds one.
---@type neap.Spec
return {
  name = "Ship",
  x = arena.WIDTH / 2,
  y = arena.HEIGHT - 110,
  layer = layers.SHIP,
  sprite = { image = "assets/images/ship.png" },
  -- Only its core can be hit.
  area = { circle = 3, layer = "ship" },
  components = { Ship },
  children = {
    {
      mount = "wake",
      y = 26,
      z_index = -1,
      scale_x = 0.4,
      scale_y = 1.1,
      sprite = { image = "assets/images/glow.png", color = "#35c8ff", blend = "add" },
    },
  },
}
