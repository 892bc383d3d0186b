-- Timers. One that waits for a time or a frame is an alarm in the host, and costs nothing until it rings.

local check = require("core.check")
local clock = require("core.clock")
local frame = require("core.frame")
local native = require("native.time")
local scope = require("core.scope")

local timers = {}

---@class neap.AfterOptions
---@field unscaled? boolean Ignores time scales, but not pauses.

---@class neap.EveryOptions: neap.AfterOptions
---@field count? neap.Count Ends after this many calls.

---Seconds between two calls: 0.0001 or more, which bounds the calls of one frame.
---@alias neap.Period number
check.define(
  "neap.Period",
  "a finite number, 0.0001 or more",
  function(value) return check.is_finite(value) and value >= 0.0001 end
)

---A whole number of frames, 0 or more.
---@alias neap.Frames integer
check.define(
  "neap.Frames",
  "a whole number, 0 or more",
  function(value) return check.is_finite(value) and value >= 0 and value % 1 == 0 end
)

local SCALED, UNSCALED, FRAMES = 1, 2, 3
local STATE, OWNER = scope.STATE, scope.OWNER
-- While RATE is above 0, DUE is a time on the timer's LINE; while it is 0, the timer's own time that is left.
local CALLBACK, ID, LINE, DUE, RATE, PERIOD, CALLS_LEFT, ORDER = 5, 6, 7, 8, 9, 10, 11, 12

---@type (table|false)[]
local by_id = {}
---@type integer[]
local free_ids = {}
local free_count, made = 0, 0

---@param line integer
---@return number
local function now_on(line)
  return line == SCALED and clock.now or line == UNSCALED and clock.unscaled_now or clock.frame
end

---@param timer table
---@param now number
---@return number
local function time_left(timer, now) return timer[RATE] > 0 and (timer[DUE] - now) * timer[RATE] or timer[DUE] end

---@param timer table
local function retime(timer)
  local line, old, rate = timer[LINE], timer[RATE], scope.rate_of(timer)
  rate = not rate and 0 or line == SCALED and rate or 1
  if rate == old then return end
  local now = now_on(line)
  local left = time_left(timer, now)
  timer[RATE], timer[DUE] = rate, rate > 0 and now + left / rate or left
  if rate > 0 then
    native.set_alarm(timer[ID], line, timer[DUE], timer[ORDER], false)
  else
    native.clear_alarm(timer[ID])
  end
end

local Timer = scope.handle_class("a timer", {
  retime = retime,
  stop = function(timer)
    local id = timer[ID]
    native.clear_alarm(id)
    free_count = free_count + 1
    by_id[id], free_ids[free_count], timer[CALLBACK] = false, id, false
  end,
})

---@param owner table|false
---@param line integer
---@param period number
---@param calls number
---@param callback function
---@return neap.Handle
local function start(owner, line, period, calls, callback)
  local id = #by_id + 1
  if free_count > 0 then
    id, free_count = free_ids[free_count], free_count - 1
  end
  made = made + 1
  local timer = { "running", false, false, false, callback, id, line, period, 0, period, calls, made }
  by_id[id] = setmetatable(timer, Timer)
  retime(scope.adopt(owner, timer))
  return timer
end

---@param owner table|false
---@param seconds number
---@param callback fun(timer: neap.Handle)
---@param options? neap.AfterOptions
---@param previous? table|false One that rang in this frame. If its time is of the same sort, this follows on from it.
---@return neap.Handle
function timers.after(owner, seconds, callback, options, previous)
  local line = options and options.unscaled and UNSCALED or SCALED
  if previous and previous[LINE] == line then seconds = math.max(seconds + time_left(previous, now_on(line)), 0) end
  return start(owner, line, seconds, 1, callback)
end

---@param owner table|false
---@param seconds number
---@param callback fun(timer: neap.Handle)
---@param options? neap.EveryOptions
---@return neap.Handle
function timers.every(owner, seconds, callback, options)
  local line = options and options.unscaled and UNSCALED or SCALED
  return start(owner, line, seconds, options and options.count or math.huge, callback)
end

---@param owner table|false
---@param frames integer
---@param callback fun(timer: neap.Handle)
---@return neap.Handle
function timers.after_frames(owner, frames, callback) return start(owner, FRAMES, frames, 1, callback) end

---@type table|false
local ringing = false

frame.add("timers", {
  begin = native.begin_alarms,
  run = function()
    while true do
      local id = native.next_alarm()
      if not id then break end
      local timer = by_id[id] --[[@as table]]
      local calls_left = timer[CALLS_LEFT] - 1
      timer[CALLS_LEFT], ringing = calls_left, timer[OWNER]
      if calls_left > 0 then
        timer[DUE] = timer[DUE] + timer[PERIOD] / timer[RATE]
        native.set_alarm(id, timer[LINE], timer[DUE], timer[ORDER], true)
        timer[CALLBACK](timer)
      else
        scope.complete(timer, timer[CALLBACK])
      end
    end
    ringing = false
  end,
  culprit = function() return ringing or nil end,
})

local PREDICATE = 6

local Watch = scope.handle_class("a timer", {
  stop = function(watch)
    watch[CALLBACK], watch[PREDICATE] = false, false
  end,
})

---@type table[]
local watches = {}
local at, count = 0, 0

---Asks `predicate` once a frame, and calls `callback` the first time that it holds.
---@param owner table|false
---@param predicate fun(): any
---@param callback fun(timer: neap.Handle)
---@return neap.Handle
function timers.when(owner, predicate, callback)
  local watch = setmetatable({ "running", false, false, false, callback, predicate }, Watch)
  watches[#watches + 1] = watch
  return scope.adopt(owner, watch)
end

frame.add("timers", {
  begin = function()
    at, count = 0, 0
    for index = 1, #watches do
      local watch = watches[index]
      watches[index] = nil
      if watch[PREDICATE] then
        count = count + 1
        watches[count] = watch
      end
    end
  end,
  run = function()
    while at < count do
      at = at + 1
      local watch = watches[at]
      if scope.rate_of(watch) and watch[PREDICATE]() and watch[STATE] == "running" then
        scope.complete(watch, watch[CALLBACK])
      end
    end
  end,
  culprit = function() return watches[at] and watches[at][OWNER] or nil end,
})

---Calls `visit` for each timer. Some may have ended.
---@param visit fun(timer: table)
function timers.each(visit)
  for _, list in ipairs({ by_id, watches }) do
    for _, timer in ipairs(list) do
      if timer then visit(timer) end
    end
  end
end

---What there is to say of an active timer. `left` is on its own clock, and absent if it waits for a condition.
---@param timer table
---@return { callback: any, left: number?, period: number?, counts_frames: boolean? }
function timers.facts(timer)
  if debug.getmetatable(timer) == Watch then return { callback = timer[CALLBACK] } end
  return {
    callback = timer[CALLBACK],
    left = time_left(timer, now_on(timer[LINE])),
    period = timer[CALLS_LEFT] > 1 and timer[PERIOD] or nil,
    counts_frames = timer[LINE] == FRAMES,
  }
end

return timers
