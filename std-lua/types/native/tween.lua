---@meta native.tween
-- Generated from Neap's source; edits here are lost.

---@class native.tween
local native = {}

---A named curve's value at `t`.
---@param curve integer
---@param t number
---@return number
function native.ease(curve, t) end

---Adds a glide that moves nothing yet.
---@param progress number
---@param span number
---@param rate number
---@param is_unscaled boolean
---@param order number
---@return integer
function native.add(progress, span, rate, is_unscaled, order) end

---Lets a glide move two numbers of a node's pose.
---@param key integer
---@param node integer
---@param curve integer
---@param is_backward boolean
---@param field integer
---@param from number
---@param by number
---@param other_field integer
---@param other_from number
---@param other_by number
function native.steer(key, node, curve, is_backward, field, from, by, other_field, other_from, other_by) end

---Lets a glide go round more times before it is reported.
---@param key integer
---@param laps number
---@param is_yoyo boolean
function native.set_laps(key, laps, is_yoyo) end

---Stops a glide from moving its node, and has it reported in every frame.
---@param key integer
function native.hand_back(key) end

---Changes how fast a glide's time runs.
---@param key integer
---@param rate number
function native.set_rate(key, rate) end

---How far a glide has come.
---@param key integer
---@return number
function native.progress(key) end

---Ends a glide.
---@param key integer
function native.remove(key) end

---Lets this frame's time pass for all glides.
function native.advance() end

---The next glide that is due.
---@return integer?
function native.next_due() end

return native
