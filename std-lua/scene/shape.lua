-- A node's shape.

local failure = require("core.failure")
local native = require("native.pen")
local parts = require("scene.parts")
local pen = require("scene.pen")

---A node's shape. Fields that are tables are read as copies: set the whole field to change one.
---@class neap.Shape: neap.ShapeSpec

---@param values table
---@param name string
---@return any
local function needed(values, name)
  return values[name] or failure.raise("a %s needs '%s'", values.kind or "shape", name)
end

return (
  parts.define({
    key = "shape",
    spec_type = "neap.ShapeSpec",
    defaults = { color = "#ffffff", blend = "normal", pivot = { 0.5, 0.5 } },
    apply = function(slot, values)
      local kind = needed(values, "kind")
      if kind == "rect" then
        local width, height, pivot = needed(values, "width"), needed(values, "height"), values.pivot
        native.rect(-width * pivot[1], -height * pivot[2], width, height, values.radius or 0, values.stroke)
        pen.style(values)
      elseif kind == "circle" then
        native.circle(needed(values, "radius"), values.stroke)
        pen.style(values)
      else
        pen.path(needed(values, "points"), kind == "polygon", values)
      end
      native.attach(slot)
    end,
    remove = function(slot) native.detach(slot, "shape") end,
  })
)
