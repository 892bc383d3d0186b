-- One playing of a clip: its handle, and moving it on by a frame's time.

local clock = require("core.clock")
local events = require("core.events")
local failure = require("core.failure")
local native = require("native.sheet")
local scope = require("core.scope")

local playback = {}

---Where a node's animation is in a clip.
---@class Playback
---@field node neap.Node
---@field name? string
---@field clip SheetClip
---@field options neap.AnimationOptions
---@field handle table
---@field rate number|false As `scope.rate_of` gives it.
---@field index integer Into the clip's frames.
---@field step 1|-1
---@field leg integer From 1.
---@field elapsed number Seconds in this frame.
---@field is_announced boolean Whether this frame's event has been emitted.

local PLAYBACK = 5

local function retime(handle) handle[PLAYBACK].rate = scope.rate_of(handle) end

local Handle = scope.handle_class("a playing clip", { retime = retime, stop = retime })

---Puts the current frame on the node's sprite.
---@param play Playback
function playback.show(play)
  local sheet = play.clip.sheet
  local frame = sheet.frames[play.clip.frames[play.index]]
  local at, trim = frame.region, frame.trim
  native.show(play.node[0], sheet.image_id, at[1], at[2], at[3], at[4], trim[1], trim[2], trim[3], trim[4])
end

---@param node neap.Node
---@param name? string
---@param clip SheetClip
---@param options neap.AnimationOptions
---@return Playback
function playback.start(node, name, clip, options)
  ---@type table
  local handle = setmetatable({ "running", false, false, false, false }, Handle)
  local play = {
    node = node,
    name = name,
    clip = clip,
    options = options,
    handle = handle,
    rate = false,
    index = clip.is_reversed and #clip.frames or 1,
    step = clip.is_reversed and -1 or 1,
    leg = 1,
    elapsed = 0,
    is_announced = false,
  }
  handle[PLAYBACK] = play
  retime(scope.adopt(node, handle))
  playback.show(play)
  return play
end

---@param play Playback
---@param index integer
function playback.jump(play, index)
  play.index, play.elapsed, play.is_announced = index, 0, false
  playback.show(play)
end

---Goes on from the same place in another version of the clip.
---@param play Playback
---@param clip SheetClip
function playback.revise(play, clip)
  if not clip.is_pingpong then play.step = clip.is_reversed and -1 or 1 end
  play.clip, play.index = clip, math.min(play.index, #clip.frames)
  playback.show(play)
end

---Steps to the next frame. False if there is none.
---@param play Playback
---@param loops number
---@return boolean
local function step(play, loops)
  local clip, index = play.clip, play.index + play.step
  if not clip.frames[index] then
    if play.leg >= loops then return false end
    play.leg = play.leg + 1
    if clip.is_pingpong then play.step = -play.step end
    index = clip.is_pingpong and play.index + play.step or play.step > 0 and 1 or #clip.frames
  end
  play.index, play.is_announced = index, false
  return true
end

---Leaves out whole cycles of a very long frame, which bounds its work.
---@param play Playback
---@param loops number
local function skip_cycles(play, loops)
  local cycles = math.min(math.floor(play.elapsed / play.clip.cycle) - 1, math.floor((loops - play.leg) / 2))
  if cycles > 0 then
    play.elapsed, play.leg = play.elapsed - cycles * play.clip.cycle, play.leg + 2 * cycles
  end
end

---Ends the clip of a sprite or a model, and tells the game.
---@param play Playback|ModelPlayback
---@param destroys boolean|neap.Node|nil
function playback.finish(play, destroys)
  local node, on_complete = play.node, play.options.on_complete
  if play.options.destroys ~= nil then destroys = play.options.destroys end
  scope.complete(play.handle, function(handle)
    local first = on_complete and failure.attempt(nil, nil, on_complete, handle) or nil
    first = failure.attempt(first, nil, events.emit, node, "animation_finished", play.name)
    local doomed = destroys == true and node or destroys --[[@as neap.Node?]]
    if doomed then first = failure.attempt(first, nil, doomed.destroy, doomed) end
    failure.rethrow(first)
  end)
end

---Moves a running playback on. Its listeners may stop it, or do anything else.
---@param play Playback
---@param seconds number
---@param spec neap.AnimationSpec
---@param first? Failure
---@return Failure?
function playback.advance(play, seconds, spec, first)
  local loops = play.options.loops or spec.loops or play.clip.loops
  play.elapsed = play.elapsed + seconds
  if play.is_announced and play.elapsed + clock.ROUNDING < play.clip.durations[play.index] then return first end
  if play.elapsed > 2 * play.clip.cycle then skip_cycles(play, loops) end
  repeat
    if not play.is_announced then
      play.is_announced = true
      first = failure.attempt(first, nil, events.emit, play.node, "animation_frame", play.index, play.name)
    end
    local duration = play.clip.durations[play.index]
    if not play.rate or play.elapsed + clock.ROUNDING < duration then return first end
    if not step(play, loops) then return (failure.attempt(first, nil, playback.finish, play, spec.destroys)) end
    play.elapsed = play.elapsed - duration
    playback.show(play)
  until false
end

return playback
