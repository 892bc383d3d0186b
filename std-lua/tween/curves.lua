-- Easing curves. A named one is the host's number for it, and any other is a function.

local check = require("core.check")
local failure = require("core.failure")
local native = require("native.tween")
local strict = require("core.strict")

local curves = {}

-- luacheck: push ignore 631

---How a tween gets from start to end: a name, a function of the time from 0 to 1, or the control points
---`{ x1, y1, x2, y2 }` of a cubic Bézier curve.
---@alias neap.Ease "linear"|"in_sine"|"out_sine"|"in_out_sine"|"in_quad"|"out_quad"|"in_out_quad"|"in_cubic"|"out_cubic"|"in_out_cubic"|"in_quart"|"out_quart"|"in_out_quart"|"in_quint"|"out_quint"|"in_out_quint"|"in_expo"|"out_expo"|"in_out_expo"|"in_circ"|"out_circ"|"in_out_circ"|"in_back"|"out_back"|"in_out_back"|"in_elastic"|"out_elastic"|"in_out_elastic"|"in_bounce"|"out_bounce"|"in_out_bounce"|[number, number, number, number]|function

-- luacheck: pop

---@alias Curve integer|fun(t: number): number

local FAMILIES = { "sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce" }

---As in `host/core/src/tween/ease.rs`.
local NUMBERS = { linear = 0 }
for family, name in ipairs(FAMILIES) do
  for way, prefix in ipairs({ "in_", "out_", "in_out_" }) do
    NUMBERS[prefix .. name] = (family - 1) * 3 + way
  end
end

---One coordinate of a Bézier curve from 0 to 1.
---@param first number
---@param second number
---@param along number
---@return number
local function bezier_at(first, second, along)
  local rest = 1 - along
  return 3 * rest * along * (rest * first + along * second) + along ^ 3
end

---@param title string
---@param points number[]
---@return Curve
local function bezier(title, points)
  local x1, y1, x2, y2 = points[1], points[2], points[3], points[4]
  if math.min(x1, x2) < 0 or math.max(x1, x2) > 1 then
    failure.raise("%s: x1 and x2 of a curve { x1, y1, x2, y2 } must be from 0 to 1, not %s and %s", title, x1, x2)
  end
  return function(t)
    local along, step = 0.5, 0.25
    for _ = 1, 30 do
      along, step = along + (bezier_at(x1, x2, along) < t and step or -step), step / 2
    end
    return bezier_at(y1, y2, along)
  end
end

---@param title string
---@param ease neap.Ease?
---@return Curve
function curves.of(title, ease)
  if check.is_callable(ease) then
    return ease --[[@as function]]
  end
  return type(ease) == "table" and bezier(title, ease) or NUMBERS[ease or "linear"]
end

---A curve's value, which is exact at both ends.
---@param curve Curve
---@param t number From 0 to 1.
---@return number
function curves.at(curve, t)
  if t == 0 or t == 1 then return t end
  if type(curve) == "number" then return (native.ease(curve, t)) end
  local value = curve(t)
  if not check.is_finite(value) then
    failure.raise("an 'ease' function must return a finite number, not %s", strict.show(value))
  end
  return value
end

return curves
