-- This frame's time, copied from the host so that reading it is a table lookup.

local native = require("native.time")

---All in seconds, but for `frame` and the counts of fixed steps.
local clock = {
  now = 0,
  unscaled_now = 0,
  frame = 0,
  dt = 0,
  unscaled_dt = 0,
  fixed_dt = 0,
  ---How many fixed steps this frame has.
  fixed_steps = 0,
  ---The number of the latest fixed step, from 1.
  fixed_step = 0,
  scale = 1,
}

---The most that the game's or a node's time can be sped up, which bounds the work of one frame.
clock.MAX_SCALE = 1000
---Sums of frame times fall this short of the round figures that they stand for.
clock.ROUNDING = 1e-9

function clock.read()
  clock.now, clock.unscaled_now, clock.frame, clock.dt, clock.unscaled_dt, clock.fixed_dt, clock.fixed_steps =
    native.read()
end

---How many times a node whose time runs at `rate` takes the latest fixed step.
---@param rate number
---@return integer
function clock.fixed_repeats(rate)
  local step = clock.fixed_step
  return math.floor(step * rate + clock.ROUNDING) - math.floor((step - 1) * rate + clock.ROUNDING)
end

---How fast time runs: from 0 to 1,000.
---@alias neap.TimeScale number
require("core.check").define_range("neap.TimeScale", 0, clock.MAX_SCALE)

clock.read()
return clock
