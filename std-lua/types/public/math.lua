---@meta _
-- Generated from Neap's source; edits here are lost.

---Arithmetic that games keep needing. Angles are radians, and vectors are separate numbers.
---@class neap.math
neap.math = {}

---`value`, or the nearer of `low` and `high` if it is not between them.
---@param value number
---@param low number
---@param high number
---@return number
function neap.math.clamp(value, low, high) end

---The number that is `fraction` of the way from `from` to `to`: exactly those at 0 and 1. It is not clamped.
---@param from number
---@param to number
---@param fraction number
---@return number
function neap.math.lerp(from, to, fraction) end

---How far `value` is on the way from `from` to `to`; 0 if those are equal. It is not clamped.
---@param from number
---@param to number
---@param value number
---@return number
function neap.math.inverse_lerp(from, to, value) end

---As `inverse_lerp`, but from 0 to 1 only, and easing in and out.
---@param from number
---@param to number
---@param value number
---@return number
function neap.math.smoothstep(from, to, value) end

---`value` moved towards `target` by at most `step`.
---@param value number
---@param target number
---@param step neap.NonNegative
---@return number
function neap.math.approach(value, target, step) end

---`value` moved towards `target` so that the gap halves every `half_life` seconds, at any frame rate.
---@param value number
---@param target number
---@param half_life neap.Positive
---@param dt neap.NonNegative
---@return number
function neap.math.damp(value, target, half_life, dt) end

---`value` brought to `low` or more and below `high`, by going round.
---@param value number
---@param low number
---@param high number
---@return number
function neap.math.wrap(value, low, high) end

----1, 0 or 1.
---@param value number
---@return number
function neap.math.sign(value) end

---The nearest multiple of `step`, which is 1 by default. Halves go away from zero.
---@param value number
---@param step neap.Positive?
---@return number
function neap.math.round(value, step) end

---The length of a vector.
---@param x number
---@param y number
---@return number
function neap.math.length(x, y) end

---The distance between two points.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number
function neap.math.distance(x1, y1, x2, y2) end

---A vector scaled to the length 1; 0, 0 stays as it is.
---@param x number
---@param y number
---@return number x
---@return number y
function neap.math.normalize(x, y) end

---A vector turned by `angle`, which is clockwise on the screen.
---@param x number
---@param y number
---@param angle number
---@return number x
---@return number y
function neap.math.rotate(x, y, angle) end

---A point moved straight towards another by at most `step`.
---@param x number
---@param y number
---@param target_x number
---@param target_y number
---@param step neap.NonNegative
---@return number x
---@return number y
function neap.math.approach_point(x, y, target_x, target_y, step) end

---The direction from the first point to the second, from -pi to pi: 0 is right, and pi / 2 is down.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number
function neap.math.angle(x1, y1, x2, y2) end

---The shortest turn from one angle to another, from -pi to pi.
---@param from number
---@param to number
---@return number
function neap.math.angle_difference(from, to) end

---As `lerp`, the shortest way round.
---@param from number
---@param to number
---@param fraction number
---@return number
function neap.math.lerp_angle(from, to, fraction) end

---As `approach`, the shortest way round. It ends at exactly `target`.
---@param angle number
---@param target number
---@param step neap.NonNegative
---@return number
function neap.math.approach_angle(angle, target, step) end
