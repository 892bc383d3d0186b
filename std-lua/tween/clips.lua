-- Making clips from what a game gives.

local curves = require("tween.curves")
local failure = require("core.failure")
local timeline = require("tween.timeline")
local tracks = require("tween.tracks")

local clips = {}

---@class neap.TimelineOptions
---@field delay? neap.NonNegative Seconds before it starts.
---@field loops? neap.Loops How many legs it plays. There and back is two.
---@field yoyo? boolean Every second leg plays backward.
---@field on_start? fun(tween: neap.Tween) Called in its first frame after the delay.
---@field on_update? fun(tween: neap.Tween) Called in each frame, once the fields are set.
---@field on_loop? fun(tween: neap.Tween) Called between two legs.
---@field on_complete? fun(tween: neap.Tween) Called at its end, unless it is cancelled.

---@class neap.StepOptions: neap.TimelineOptions
---@field ease? neap.Ease "linear" by default.
---@field from? table Start values, in place of the fields' own. A field that is only here ends at its own value.
---@field relative? boolean The values, `from` and `path` are added to the fields' own values.
---@field shortest? boolean `rotation`, `yaw` and `pitch` go the short way, as all do on a table without `rotation`.
---@field path? number[] `{ x1, y1, x2, y2, ... }`: `x` and `y` go through these points at an even speed.
---@field path3d? number[] `{ x1, y1, z1, x2, ... }`: the same for `x`, `y` and `z`.
---@field spline? boolean The path is a smooth curve.
---@field orient? boolean `rotation` follows the path, or `yaw` and `pitch` follow `path3d`.

---@class neap.TweenOptions: neap.StepOptions
---@field by_speed? boolean The second argument is a speed, in the fields' units per second.
---@field unscaled? boolean Ignores time scales, but not pauses.

---@class neap.SequenceOptions: neap.TimelineOptions
---@field unscaled? boolean Ignores time scales, but not pauses.

---Past this, the number of a leg would not be exact.
local MOST_LOOPS = 2 ^ 53

---A clip with nothing in it.
---@param options neap.TimelineOptions
---@return Clip
function clips.new(options)
  local loops = options.loops or 1
  local clip = { length = 0, loops = loops > MOST_LOOPS and math.huge or loops, leg = 0, at = 0 }
  clip.delay, clip.yoyo = options.delay or 0, options.yoyo
  clip.on_start, clip.on_update = options.on_start, options.on_update
  clip.on_loop, clip.on_complete = options.on_loop, options.on_complete
  return clip
end

---A change of a target's fields.
---@param title string
---@param target table
---@param seconds number
---@param values table
---@param options neap.TweenOptions|neap.StepOptions
---@return Clip
function clips.change(title, target, seconds, values, options)
  local clip = clips.new(options)
  clip.tracks, clip.curve = tracks.new(title, target, values, options), curves.of(title, options.ease)
  clip.relative, clip.shortest = options.relative, options.shortest
  if not options.by_speed then
    timeline.set_length(clip, seconds)
  elseif seconds > 0 then
    clip.speed = seconds
  else
    failure.raise("%s: with 'by_speed', the speed must be above 0", title)
  end
  return clip
end

return clips
