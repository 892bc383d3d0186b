local check = require("core.check")
local clock = require("core.clock")
local native = require("native.time")
local strict = require("core.strict")

---The game's clocks, in seconds. All but `real` stand still during a frame.
---@class neap.time
---@field now number Game time since the start, which follows `scale`.
---@field unscaled_now number Time since the start, whatever `scale` was.
---@field frame integer The number of this frame; 0 before the first.
---@field dt number The game time that this frame covers.
---@field unscaled_dt number The time that this frame covers, whatever `scale` is.
---@field fixed_dt number The length of a fixed step.
---@field scale neap.TimeScale Game seconds per real second, from the next frame on. The only field that can be set.
local time = {}

local getters, checkers = {}, check.fields("neap.time", "neap.time")
for _, name in ipairs({ "now", "unscaled_now", "frame", "dt", "unscaled_dt", "fixed_dt", "scale" }) do
  getters[name] = function() return clock[name] end
end

local function set_scale(_, scale)
  checkers.scale(scale)
  native.set_scale(scale)
  clock.scale = scale
end

local class = strict.class("neap.time", native.public, getters, { scale = set_scale })
class.__ranges = check.ranges("neap.time")

return setmetatable(time, class)
