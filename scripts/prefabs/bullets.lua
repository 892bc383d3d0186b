local Bullet = require("components.bullet")
local layers = require("layers")

---@param image string
---@param speed number
---@param radius number
---@return neap.Spec
local function bullet(image, speed, radius)
  return {
    layer = layers.BULLETS,
    sprite = { image = image },
    components = { Bullet({ speed = speed, radius = radius }) },
  }
end

return {
  orb = bullet("assets/images/orb.png", 125, 6),
  ember = bullet("assets/images/ember.png", 165, 4),
  needle = bullet("assets/images/needle.png", 270, 4),
}
