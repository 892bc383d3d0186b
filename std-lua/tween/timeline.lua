-- Playing a tree of clips to a given time, forward or backward.
--
-- A clip is a change of some fields, a call, or a sequence of clips. It plays `loops` legs, each
-- `length` long. A sequence has a sorted list of marks, at which its steps are entered and left, and a
-- cursor in that list. The state is whole before each callback, so a callback may play the same
-- tree: the outer call then sees that the root's `epoch` has changed, and gives false.

local chain = require("core.chain")
local claims = require("tween.claims")
local clock = require("core.clock")
local curves = require("tween.curves")
local failure = require("core.failure")
local few = require("core.few")
local tracks = require("tween.tracks")

local timeline = {}

---@class Clip
---@field length number Seconds of one leg.
---@field loops number
---@field leg integer From 0.
---@field at number Seconds into its content, which a mirrored leg plays from the end.
---@field delay number Of a root, what is left of it.
---@field yoyo? boolean
---@field has_begun? boolean It has been entered, so its values or marks are settled.
---@field tracks? table[] Of a change.
---@field curve? Curve
---@field relative? boolean
---@field shortest? boolean
---@field speed? number Its length is still to be worked out from this.
---@field link? table Its tie to its target.
---@field steps? Clip[] Of a sequence, in the order in which they were added.
---@field marks? Mark[]
---@field cursor? integer How many marks lie behind.
---@field playing? Chain The steps that have been entered and not left.
---@field last_start? number Where `join` puts a step.
---@field depth? integer How many sequences deep it is.
---@field loop_depth? integer How many of those repeat.
---@field parent? Clip
---@field start? number In its parent.
---@field is_over? boolean It has been played to its end.
---@field on_start? function
---@field on_update? function
---@field on_loop? function
---@field on_complete? function

---A clip that has been given a handle.
---@class Root: Clip
---@field tween table
---@field order integer Of creation.
---@field epoch integer Grows whenever it is played, paused or ended.

---@alias Mark { time: number, step: Clip, is_start: boolean, rank: number }

-- A HURRIED play leaves out whole legs, and a SILENT one also all callbacks.
local NORMAL, HURRIED, SILENT = 1, 2, 3
timeline.NORMAL, timeline.HURRIED, timeline.SILENT = NORMAL, HURRIED, SILENT

local ROUNDING, HOLDER = clock.ROUNDING, tracks.HOLDER
---A leg that repeats is at least this many seconds long, which bounds the legs of one frame.
local SHORTEST_LOOP = 0.0001
---Up to this many steps that play at once are brought to each mark. More would make a frame's cost quadratic.
local MOST_KEPT_IN_STEP = 64

---Settles a clip's length. Legs that take no time are played once, or there and back.
---@param clip Clip
---@param length number
function timeline.set_length(clip, length)
  clip.length = length < ROUNDING * 1000 and 0 or length
  if length >= SHORTEST_LOOP then return end
  if clip.loops == math.huge then
    failure.raise("a tween that loops for ever needs a length of %s seconds or more, not %s", SHORTEST_LOOP, length)
  end
  clip.loops = clip.yoyo and 2 - clip.loops % 2 or 1
end

---@param clip Clip
---@return number
function timeline.duration(clip) return clip.length > 0 and clip.length * clip.loops or 0 end

---Whether playing a clip in `direction` takes its content forward in the current leg.
---@param clip Clip
---@param direction integer
---@return boolean
local function goes_forward(clip, direction) return (direction > 0) ~= (clip.yoyo and clip.leg % 2 == 1 or false) end
timeline.goes_forward = goes_forward

---How many seconds of a clip have been played.
---@param clip Clip
---@return number
function timeline.position(clip)
  return clip.leg * clip.length + (goes_forward(clip, 1) and clip.at or clip.length - clip.at)
end

---Calls one of a clip's callbacks, if it has it. False if the tween has been changed by that.
---@param clip Clip
---@param callback function?
---@param mode integer
---@return boolean
local function notify(clip, callback, mode)
  if not callback or mode == SILENT then return true end
  local root = claims.root_of(clip)
  local epoch = root.epoch
  callback(root.tween)
  return root.epoch == epoch
end
timeline.notify = notify

---At one time, steps that have been playing end first. The rest happens in the order of adding.
---@param sequence Clip
local function lay_marks(sequence)
  local marks, count = {}, #sequence.steps
  for index, step in ipairs(sequence.steps) do
    local duration = timeline.duration(step)
    local end_rank = duration > 0 and index - count or index + 0.5
    marks[#marks + 1] = { time = step.start, step = step, is_start = true, rank = index }
    marks[#marks + 1] = { time = step.start + duration, step = step, is_start = false, rank = end_rank }
  end
  table.sort(marks, function(a, b)
    -- In whole microseconds, so that `0.1 + 0.2` and `0.3` are a tie.
    local first, second = math.floor(a.time * 1e6 + 0.5), math.floor(b.time * 1e6 + 0.5)
    return first < second or first == second and a.rank < b.rank
  end)
  sequence.marks, sequence.cursor, sequence.playing = marks, 0, chain.new()
end

---Makes a clip ready to be played. The first time, it reads its start values.
---@param clip Clip
function timeline.enter(clip)
  if clip.tracks and not clip.has_begun then
    local distance = tracks.begin(clip.tracks, clip.relative, clip.shortest)
    if clip.speed then timeline.set_length(clip, math.min(distance / clip.speed, 2 ^ 53)) end
  elseif clip.steps and not clip.has_begun then
    if not clip.parent then timeline.set_length(clip, clip.length) end
    lay_marks(clip)
  end
  clip.has_begun = true
  if clip.tracks then claims.take(clip) end
end

local play

---@param sequence Clip
---@param direction integer
---@param mode integer
---@return boolean
local function play_steps(sequence, direction, mode)
  local playing = sequence.playing --[[@as Chain]]
  local step = playing.oldest
  while step do
    if not play(step, sequence.at - step.start, direction, mode) then return false end
    step = playing.newer[step]
  end
  return true
end

---@param sequence Clip
---@param mark Mark
---@param direction integer
---@param mode integer
---@return boolean
local function cross(sequence, mark, direction, mode)
  local step, is_forward = mark.step, direction > 0
  local playing = sequence.playing --[[@as Chain]]
  local is_entering = mark.is_start == is_forward
  if is_entering then
    timeline.enter(step)
    chain.add(playing, step)
  else
    if not play(step, is_forward and math.huge or 0, direction, mode) then return false end
    chain.remove(playing, step)
    if step.tracks then claims.give_up(step) end
  end
  sequence.cursor, step.is_over = sequence.cursor + direction, is_forward and not is_entering
  return not is_forward or notify(step, step[is_entering and "on_start" or "on_complete"], mode)
end

---@param sequence Clip
---@param at number
---@param direction integer
---@param mode integer
---@return boolean
local function play_sequence(sequence, at, direction, mode)
  while true do
    local mark = sequence.marks[direction > 0 and sequence.cursor + 1 or sequence.cursor]
    if not mark or (mark.time - at) * direction > ROUNDING then break end
    if mark.time ~= sequence.at then
      sequence.at = mark.time
      if sequence.playing.count <= MOST_KEPT_IN_STEP and not play_steps(sequence, direction, mode) then return false end
    end
    if not cross(sequence, mark, direction, mode) then return false end
  end
  sequence.at = at
  return (play_steps(sequence, direction, mode))
end

local function write_track(list, index, eased, is_end)
  if list[index][HOLDER] then tracks.write(list[index], eased, is_end) end
  return list
end

---Takes a clip's content to `at`.
---@param clip Clip
---@param at number
---@param is_forward boolean
---@param mode integer
---@return boolean
local function play_content(clip, at, is_forward, mode)
  if clip.steps then return (play_sequence(clip, at, is_forward and 1 or -1, mode)) end
  local list, length = clip.tracks, clip.length
  clip.at = at
  if not list then return true end
  local t = length > 0 and at / length or is_forward and 1 or 0
  few.fold(1, #list, write_track, list, curves.at(clip.curve, t), t == 1)
  return true
end

---Plays to the end of the current leg, and goes to the start of the next, or of `leg` if that can be done unseen.
---@param clip Clip
---@param leg integer
---@param mode integer
---@return boolean
local function change_leg(clip, leg, mode)
  local direction = leg > clip.leg and 1 or -1
  local was_forward = goes_forward(clip, direction)
  if not play_content(clip, was_forward and clip.length or 0, was_forward, mode) then return false end
  clip.leg = mode == NORMAL and (clip.steps or clip.on_loop) and clip.leg + direction or leg
  if goes_forward(clip, direction) == was_forward then
    play_content(clip, was_forward and 0 or clip.length, not was_forward, SILENT)
  end
  return (notify(clip, clip.on_loop, mode))
end

---Plays a clip that has been entered to `time`, or as near as it gets. False if a callback cut that short.
---@param clip Clip
---@param time number
---@param direction integer 1 or -1.
---@param mode integer
---@return boolean
function play(clip, time, direction, mode)
  local length, last_leg = clip.length, clip.loops - 1
  local leg = direction > 0 and last_leg or 0
  if length > 0 and last_leg > 0 then
    leg = math.min(math.max(math.floor((time + ROUNDING * direction) / length), 0), last_leg)
  end
  while clip.leg ~= leg do
    if not change_leg(clip, leg, mode) then return false end
  end
  local at = time - leg * length
  at = at + ROUNDING >= length and length or at > ROUNDING and at or 0
  if not goes_forward(clip, 1) then at = length - at end
  return play_content(clip, at, goes_forward(clip, direction), mode) and notify(clip, clip.on_update, mode)
end
timeline.play = play

---Calls `visit` with a clip and each clip inside it.
---@param clip Clip
---@param visit fun(clip: Clip, ...: any)
---@param ... any
function timeline.walk(clip, visit, ...)
  visit(clip, ...)
  for index = 1, clip.steps and #clip.steps or 0 do
    timeline.walk(clip.steps[index], visit, ...)
  end
end

return timeline
