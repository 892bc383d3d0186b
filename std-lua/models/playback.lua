-- One playing of a model's clip: its handle, and where in the clip it is.

local clock = require("core.clock")
local scope = require("core.scope")

local playback = {}

---@class ModelPlayback
---@field node neap.Node
---@field name? string Nil for the rest pose.
---@field index? integer Of the clip in the model. Nil at rest, and while the model lacks the clip.
---@field duration number
---@field options neap.ModelAnimationOptions
---@field handle? table Nil for the rest pose.
---@field leg number From 1.
---@field elapsed number Seconds in this leg.
---@field has_begun? boolean Whether time has moved it on, or a jump has taken it from its start.
---@field is_over boolean Whether it stays where it is, since it has finished or was cancelled.
---@field fade number The seconds in which it takes over from what played before.
---@field faded number How many of them have passed.

local Handle = scope.handle_class("a playing clip", {})

---Finds the clip in a model, or in a new version of it.
---@param play ModelPlayback
---@param model ModelFacts
function playback.bind(play, model)
  local clip = model.clips[play.name]
  local has_finished = play.is_over and play.elapsed == play.duration
  play.index = clip and clip.index
  -- A clip that is gone keeps its time, so that it still finishes, and can come back.
  if not clip then return end
  play.duration = clip.duration
  play.elapsed = has_finished and play.duration or math.min(play.elapsed, play.duration)
end

---@param node neap.Node
---@param model ModelFacts
---@param name? string
---@param options neap.ModelAnimationOptions
---@param fade number
---@return ModelPlayback
function playback.start(node, model, name, options, fade)
  local play = {
    node = node,
    name = name,
    options = options,
    leg = 1,
    duration = 0,
    elapsed = 0,
    is_over = false,
    fade = fade,
    faded = 0,
  }
  play.handle = name and scope.adopt(node, setmetatable({ "running", false, false, false }, Handle))
  playback.bind(play, model)
  return play
end

---@param play ModelPlayback
---@param spec neap.ModelAnimationSpec
---@param leg number
---@return boolean
local function runs_backward(play, spec, leg)
  local direction = play.options.direction or spec.direction
  if direction == "pingpong" then return leg % 2 == 0 end
  if direction == "pingpong_reverse" then return leg % 2 == 1 end
  return direction == "reverse"
end
playback.runs_backward = runs_backward

---The moment of the clip that shows.
---@param play ModelPlayback
---@param spec neap.ModelAnimationSpec
---@return number
function playback.time(play, spec)
  return runs_backward(play, spec, play.leg) and play.duration - play.elapsed or play.elapsed
end

---@param play ModelPlayback
---@param spec neap.ModelAnimationSpec
---@param time number
function playback.jump(play, spec, time)
  time = math.min(time, play.duration)
  play.elapsed = runs_backward(play, spec, play.leg) and play.duration - time or time
  play.has_begun = play.elapsed > 0
end

---Moves it on by the seconds of its node's clock. True when this ends its last leg.
---@param play ModelPlayback
---@param spec neap.ModelAnimationSpec
---@param seconds number
---@return boolean
function playback.advance(play, spec, seconds)
  -- One that is moved by hand may stand at its very end.
  if spec.speed == 0 then return false end
  local elapsed, duration = play.elapsed + seconds * spec.speed, play.duration
  if elapsed + clock.ROUNDING < duration then
    play.elapsed = elapsed
    return false
  end
  local loops = play.options.loops or spec.loops or math.huge
  if duration == 0 and loops == math.huge then return false end
  local legs = duration == 0 and loops or math.floor((elapsed + clock.ROUNDING) / duration)
  if play.leg + legs > loops then
    play.leg, play.elapsed, play.is_over = math.max(play.leg, loops), duration, true
  else
    play.leg, play.elapsed = play.leg + legs, math.min(math.max(elapsed - legs * duration, 0), duration)
  end
  return play.is_over
end

return playback
