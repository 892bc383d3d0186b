-- A node's environment.

local color = require("core.color")
local failure = require("core.failure")
local native = require("native.space")
local parts = require("scene.parts")

---What surrounds the 3D scene. The newest on a visible node is used. Fields that are tables are read as copies: set
---the whole field to change one.
---@class neap.Environment: neap.EnvironmentSpec

local TOP, HORIZON, GROUND = "#4f86d0", "#c5d8ec", "#6b6862"

---@param value neap.Color
---@return number[]
local function rgb(value)
  local red, green, blue = color.unpack(value)
  return { red, green, blue }
end

---@param slot integer
---@param values table
local function apply(slot, values)
  local sky, fog, is_white = values.sky or nil, values.fog or nil, type(values.ambient) == "number"
  local horizon, near, far = sky and sky.horizon or HORIZON, fog and fog.near or 0, fog and fog.far or 100
  if near >= far then failure.raise("the fog's 'near' must be below its 'far', but they are %s and %s", near, far) end
  native.set_environment(slot, {
    ambient = rgb(is_white and "#ffffff" or values.ambient),
    ambient_intensity = is_white and values.ambient or 1,
    sky = sky and { rgb(sky.top or TOP), rgb(horizon), rgb(sky.ground or GROUND) },
    fog = fog and { rgb(fog.color or horizon), near, far },
    exposure = values.exposure,
    tone_mapping = values.tone_mapping,
  })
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
