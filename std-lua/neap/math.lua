local failure = require("core.failure")

local abs, floor, max, min, pi, sqrt = math.abs, math.floor, math.max, math.min, math.pi, math.sqrt

---@param value number
---@param low number
---@param high number
---@return number
local function wrap(value, low, high)
  local wrapped = low + (value - low) % (high - low)
  -- Rounding can land on either side of the range.
  return wrapped >= low and wrapped < high and wrapped or low
end

---Arithmetic that games keep needing. Angles are radians, and vectors are separate numbers.
---@class neap.math
local helpers = {}

---`value`, or the nearer of `low` and `high` if it is not between them.
---@param value number
---@param low number
---@param high number
---@return number
function helpers.clamp(value, low, high)
  if low > high then failure.raise("neap.math.clamp: 'low' (%s) must not be above 'high' (%s)", low, high) end
  return min(max(value, low), high)
end

---The number that is `fraction` of the way from `from` to `to`: exactly those at 0 and 1. It is not clamped.
---@param from number
---@param to number
---@param fraction number
---@return number
function helpers.lerp(from, to, fraction) return fraction == 1 and to or from + (to - from) * fraction end

---How far `value` is on the way from `from` to `to`; 0 if those are equal. It is not clamped.
---@param from number
---@param to number
---@param value number
---@return number
function helpers.inverse_lerp(from, to, value) return from == to and 0 or (value - from) / (to - from) end

---As `inverse_lerp`, but from 0 to 1 only, and easing in and out.
---@param from number
---@param to number
---@param value number
---@return number
function helpers.smoothstep(from, to, value)
  local fraction = from == to and (value < from and 0 or 1) or min(max((value - from) / (to - from), 0), 1)
  return fraction * fraction * (3 - 2 * fraction)
end

---`value` moved towards `target` by at most `step`.
---@param value number
---@param target number
---@param step neap.NonNegative
---@return number
function helpers.approach(value, target, step)
  return value < target and min(value + step, target) or max(value - step, target)
end

---`value` moved towards `target` so that the gap halves every `half_life` seconds, at any frame rate.
---@param value number
---@param target number
---@param half_life neap.Positive
---@param dt neap.NonNegative
---@return number
function helpers.damp(value, target, half_life, dt) return target + (value - target) * 0.5 ^ (dt / half_life) end

---`value` brought to `low` or more and below `high`, by going round.
---@param value number
---@param low number
---@param high number
---@return number
function helpers.wrap(value, low, high)
  if low >= high then failure.raise("neap.math.wrap: 'low' (%s) must be below 'high' (%s)", low, high) end
  return wrap(value, low, high)
end

----1, 0 or 1.
---@param value number
---@return number
function helpers.sign(value) return value > 0 and 1 or value < 0 and -1 or 0 end

---The nearest multiple of `step`, which is 1 by default. Halves go away from zero.
---@param value number
---@param step? neap.Positive
---@return number
function helpers.round(value, step)
  local steps = abs(value) / (step or 1)
  local whole = floor(steps)
  if steps - whole >= 0.5 then whole = whole + 1 end
  return (value < 0 and whole > 0 and -whole or whole) * (step or 1)
end

---The length of a vector.
---@param x number
---@param y number
---@return number
function helpers.length(x, y) return sqrt(x * x + y * y) end

---The distance between two points.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number
function helpers.distance(x1, y1, x2, y2) return sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2) end

---A vector scaled to the length 1; 0, 0 stays as it is.
---@param x number
---@param y number
---@return number x
---@return number y
function helpers.normalize(x, y)
  local length = sqrt(x * x + y * y)
  if length == 0 then return 0, 0 end
  return x / length, y / length
end

---A vector turned by `angle`, which is clockwise on the screen.
---@param x number
---@param y number
---@param angle number
---@return number x
---@return number y
function helpers.rotate(x, y, angle)
  local cos, sin = math.cos(angle), math.sin(angle)
  return x * cos - y * sin, x * sin + y * cos
end

---A point moved straight towards another by at most `step`.
---@param x number
---@param y number
---@param target_x number
---@param target_y number
---@param step neap.NonNegative
---@return number x
---@return number y
function helpers.approach_point(x, y, target_x, target_y, step)
  local distance = sqrt((target_x - x) ^ 2 + (target_y - y) ^ 2)
  if distance <= step then return target_x, target_y end
  return x + (target_x - x) * step / distance, y + (target_y - y) * step / distance
end

---The direction from the first point to the second, from -pi to pi: 0 is right, and pi / 2 is down.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number
function helpers.angle(x1, y1, x2, y2) return (math.atan2(y2 - y1, x2 - x1)) end

---The shortest turn from one angle to another, from -pi to pi.
---@param from number
---@param to number
---@return number
function helpers.angle_difference(from, to) return wrap(to - from, -pi, pi) end

---As `lerp`, the shortest way round.
---@param from number
---@param to number
---@param fraction number
---@return number
function helpers.lerp_angle(from, to, fraction) return from + wrap(to - from, -pi, pi) * fraction end

---As `approach`, the shortest way round. It ends at exactly `target`.
---@param angle number
---@param target number
---@param step neap.NonNegative
---@return number
function helpers.approach_angle(angle, target, step)
  local turn = wrap(target - angle, -pi, pi)
  return abs(turn) <= step and target or turn > 0 and angle + step or angle - step
end

return helpers
