local Snow = require("components.snow")
local arena = require("arena")
local layers = require("layers")

---What lasts from one dive to the next. Each dive is a scene inside this one.
---@type neap.Spec
return {
  children = {
    { name = "Camera", x = arena.WIDTH / 2, y = arena.HEIGHT / 2, camera = {} },
    -- Larger than the screen, so that a shake shows no edge.
    {
      x = arena.WIDTH / 2,
      y = arena.HEIGHT / 2,
      scale_x = 4,
      scale_y = 4,
      layer = layers.WATER,
      sprite = { image = "assets/images/water.png" },
    },
    { components = { Snow } },
  },
}
