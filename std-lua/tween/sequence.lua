-- Building sequences.

local check = require("core.check")
local clips = require("tween.clips")
local failure = require("core.failure")
local player = require("tween.player")
local scope = require("core.scope")
local timeline = require("tween.timeline")

local ROOT = player.ROOT
local NO_OPTIONS = {}

---A seek plays three legs of each sequence that repeats, so those nest less deep than others.
local MAX_DEPTH, MAX_LOOP_DEPTH = 100, 10

---Steps on one timeline. It starts in the next frame, and takes no more steps after that.
---A step is the arguments of `neap.tween.to`, or another sequence, whose own handle then ends.
---@class neap.Sequence: neap.Tween
local Sequence = {}

local class

---@param value any
---@return boolean
local function is_sequence(value) return debug.getmetatable(value) == class end
check.define("neap.Sequence", "a sequence", is_sequence)

---Whether a sequence takes steps. One that has been cancelled quietly does not.
---@param title string
---@param sequence table
---@return boolean
local function is_open(title, sequence)
  local root = sequence[ROOT]
  if root.has_begun then failure.raise("%s: the sequence has started, and takes no more steps", title) end
  if root.parent then failure.raise("%s: the sequence is inside another, and takes no more steps", title) end
  return scope.is_active(sequence)
end

---@param title string
---@param root Clip
---@param start number
---@param step Clip
local function place(title, root, start, step)
  local finish = start + step.delay + timeline.duration(step)
  if finish == math.huge then failure.raise("%s: a step cannot last for ever; let the whole sequence loop", title) end
  step.parent, step.start = root, start + step.delay
  root.steps[#root.steps + 1], root.last_start, root.length = step, start, math.max(root.length, finish)
end

---@param title string
---@param sequence table
---@param start number
---@param inner table
local function nest(title, sequence, start, inner)
  local root, step = sequence[ROOT], inner[ROOT]
  if inner == sequence then failure.raise("%s: a sequence cannot hold itself", title) end
  if step.has_begun or step.parent then
    failure.raise("%s: the inner sequence has started, or is already inside one", title)
  end
  if not scope.is_active(inner) then return end
  local depth, loop_depth = step.depth + 1, step.loop_depth + (root.loops > 1 and 1 or 0)
  if depth > MAX_DEPTH or loop_depth > MAX_LOOP_DEPTH then
    failure.raise("%s: sequences nest at most %d deep, and those that loop %d", title, MAX_DEPTH, MAX_LOOP_DEPTH)
  end
  timeline.set_length(step, step.length)
  place(title, root, start, step)
  root.depth, root.loop_depth = math.max(root.depth, depth), math.max(root.loop_depth, loop_depth)
  timeline.walk(step, player.take_clock, sequence)
  failure.rethrow(scope.finish(inner, "cancelled"))
end

---@param title string
---@param sequence table
---@param start number
---@param target any
---@param seconds any
---@param values any
---@param options any
local function add(title, sequence, start, target, seconds, values, options)
  if not is_open(title, sequence) then return end
  if seconds == nil and scope.is_handle(target) then
    if is_sequence(target) then return nest(title, sequence, start, target) end
    failure.raise("%s: a step is a target, seconds and values, or a sequence; a tween has already started", title)
  end
  if not seconds or not values then failure.raise("%s: a step needs 'seconds' and 'values' after its target", title) end
  local step = clips.change(title, target, seconds, values, options or NO_OPTIONS)
  place(title, sequence[ROOT], start, step)
  player.link(sequence, step, target)
end

---Adds a step after all the others.
---@param target table What to change, or a sequence.
---@param seconds? neap.NonNegative
---@param values? table The end values, by field.
---@param options? neap.StepOptions
---@return neap.Sequence
function Sequence:append(target, seconds, values, options)
  add("Sequence:append", self, self[ROOT].length, target, seconds, values, options)
  return self
end

---Adds a step that starts together with the one that was added last.
---@param target table What to change, or a sequence.
---@param seconds? neap.NonNegative
---@param values? table The end values, by field.
---@param options? neap.StepOptions
---@return neap.Sequence
function Sequence:join(target, seconds, values, options)
  add("Sequence:join", self, self[ROOT].last_start, target, seconds, values, options)
  return self
end

---Adds a step that starts `time` seconds into the sequence. The others stay where they are.
---@param time neap.NonNegative
---@param target table What to change, or a sequence.
---@param seconds? neap.NonNegative
---@param values? table The end values, by field.
---@param options? neap.StepOptions
---@return neap.Sequence
function Sequence:insert(time, target, seconds, values, options)
  add("Sequence:insert", self, time, target, seconds, values, options)
  return self
end

---Adds a pause after all the steps.
---@param seconds neap.NonNegative
---@return neap.Sequence
function Sequence:wait(seconds)
  if not is_open("Sequence:wait", self) then return self end
  local root, pause = self[ROOT], clips.new(NO_OPTIONS)
  timeline.set_length(pause, seconds)
  place("Sequence:wait", root, root.length, pause)
  return self
end

---Adds a call after all the steps. It is made whenever the sequence passes it going forward.
---@param callback fun(sequence: neap.Sequence)
---@return neap.Sequence
function Sequence:call(callback)
  if not is_open("Sequence:call", self) then return self end
  place("Sequence:call", self[ROOT], self[ROOT].length, clips.new({ on_complete = callback }))
  return self
end

class = player.class("a sequence", Sequence)
return class
