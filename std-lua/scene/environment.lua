-- A node's environment.

local color = require("core.color")
local data = require("core.data")
local failure = require("core.failure")
local native = require("native.space")
local parts = require("scene.parts")

---What surrounds the 3D scene. The newest on a visible node is used. Fields that are tables are read as copies: set
---the whole field to change one. A tween can reach into them.
---@class neap.Environment: neap.EnvironmentSpec

local SKY, FOG = { top = "#4f86d0", horizon = "#c5d8ec", ground = "#6b6862" }, { near = 0, far = 100 }

---@param value neap.Color
---@return number[]
local function rgb(value)
  local red, green, blue = color.unpack(value)
  return { red, green, blue }
end

---@param slot integer
---@param values table
local function apply(slot, values)
  local sky, fog = values.sky and data.merge(SKY, values.sky) or nil, values.fog and data.merge(FOG, values.fog) or nil
  if fog and fog.near >= fog.far then
    failure.raise("the fog's 'near' must be below its 'far', but they are %s and %s", fog.near, fog.far)
  end
  local is_white = type(values.ambient) == "number"
  native.set_environment(slot, {
    ambient = rgb(is_white and "#ffffff" or values.ambient),
    ambient_intensity = is_white and values.ambient or 1,
    sky = sky and { rgb(sky.top), rgb(sky.horizon), rgb(sky.ground) },
    fog = fog and { rgb(fog.color or (sky or SKY).horizon), fog.near, fog.far },
    exposure = values.exposure,
    tone_mapping = values.tone_mapping,
  })
  values.sky, values.fog = sky, fog
end

return (
  parts.define({
    key = "environment",
    title = "an environment",
    spec_type = "neap.EnvironmentSpec",
    defaults = { ambient = 0.3, exposure = 1, tone_mapping = "neutral" },
    apply = apply,
    remove = function(slot) native.set_environment(slot, nil) end,
  })
)
