local Gem = require("components.gem")
local layers = require("layers")

---@type neap.Spec
return {
  layer = layers.GEMS,
  sprite = { image = "assets/images/gem.png" },
  area = { circle = 21, layer = "gem", mask = "ship" },
  components = { Gem },
}
