-- The named moments of a clip, which its node announces as it passes them.

local clock = require("core.clock")
local events = require("core.events")
local failure = require("core.failure")
local playback = require("models.playback")
local scope = require("core.scope")

local markers = {}

---The most legs whose markers one frame announces, which bounds the work of a very long one.
local MAX_LEGS = 4

---By a clip's table of markers, their names in order of time.
---@type table<table, string[]>
local orders = setmetatable({}, { __mode = "k" })

---@param times table<string, number>
---@return string[]
local function order_of(times)
  if orders[times] then return orders[times] end
  local names = {}
  for name in next, times do
    names[#names + 1] = name
  end
  table.sort(names, function(a, b) return times[a] < times[b] or times[a] == times[b] and a < b end)
  orders[times] = names
  return names
end

---Emits the markers that a playback has passed since it was at `from` in `first_leg`. A listener may end it.
---@param play ModelPlayback
---@param spec neap.ModelAnimationSpec
---@param first_leg number
---@param from number Below 0 if it had not begun.
---@param first? Failure
---@return Failure?
function markers.announce(play, spec, first_leg, from, first)
  local times = spec.markers[play.name]
  local names, last_leg, to, duration = order_of(times), play.leg, play.elapsed, play.duration
  -- A ping-pong turns round at one moment, which the leg before has announced.
  local leg_start = playback.runs_backward(play, spec, 1) == playback.runs_backward(play, spec, 2) and -1 or 0
  for legs_left = math.min(last_leg - first_leg, MAX_LEGS - 1), 0, -1 do
    local leg = last_leg - legs_left
    local is_backward = playback.runs_backward(play, spec, leg)
    local low, high = leg == first_leg and from or leg_start, legs_left == 0 and to or duration
    for index = 1, #names do
      local name = names[is_backward and #names + 1 - index or index]
      local time = math.min(times[name], duration)
      local at = (is_backward and duration - time or time) - clock.ROUNDING
      if at > low and at <= high and scope.is_active(play.handle) then
        first = failure.attempt(first, nil, events.emit, play.node, "animation_marker", name, play.name)
      end
    end
  end
  return first
end

return markers
