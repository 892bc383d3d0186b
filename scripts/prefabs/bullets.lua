-- A pool for each kind of bullet. Destroying a bullet puts it back, and its component never knows.

local Bullet = require("components.bullet")
local layers = require("layers")

---@param image string
---@param speed number
---@param radius number
---@return neap.Pool
local function pool_of(image, speed, radius)
  local prefab = {
    layer = layers.BULLETS,
    sprite = { image = image },
    area = { circle = radius, layer = "bullet" },
    components = { Bullet({ speed = speed }) },
  }
  return neap.pool.new({ prefab = prefab, preload = 200, limit = 2000, recycle = true })
end

return {
  orb = pool_of("assets/images/orb.png", 125, 6),
  ember = pool_of("assets/images/ember.png", 165, 4),
  needle = pool_of("assets/images/needle.png", 270, 4),
}
