-- A node's light.

local color = require("core.color")
local failure = require("core.failure")
local native = require("native.space")
local parts = require("scene.parts")

---Shines from its node, along the node's -z, while the node is visible.
---@class neap.Light: neap.LightSpec

-- stylua: ignore
local DEFAULTS = {
  kind = "directional", color = "#ffffff", intensity = 1, range = 10, angle = math.pi / 3, softness = 0.25,
  shadows = false, shadow_distance = 50,
}

return (
  parts.define({
    key = "light",
    spec_type = "neap.LightSpec",
    defaults = DEFAULTS,
    apply = function(slot, values)
      local kind, red, green, blue = values.kind, color.unpack(values.color)
      if values.shadows and kind ~= "directional" then
        failure.raise("only a directional light can have 'shadows', and this one is a %s", kind)
      end
      local reach, range =
        values.shadows and values.shadow_distance or nil, kind ~= "directional" and values.range or nil
      local inner, outer = values.angle / 2 * (1 - values.softness), kind == "spot" and values.angle / 2 or nil
      native.set_light(slot, red, green, blue, values.intensity, reach, range, inner, outer)
    end,
    remove = function(slot) native.remove_light(slot) end,
  })
)
