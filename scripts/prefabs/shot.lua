local Shot = require("components.shot")
local layers = require("layers")

---@type neap.Spec
return {
  layer = layers.SHOTS,
  interpolate = true,
  alpha = 0.8,
  sprite = { image = "assets/images/shot.png", blend = "add" },
  area = { circle = 6, layer = "shot", mask = "enemy" },
  components = { Shot },
}
