-- Handing the stretch up to a tween's next event to the host.
--
-- If all that is playing changes only poses, along named curves, the host moves those and Lua hears
-- nothing until the event. Else a glide that moves nothing wakes the tween in every frame.

local clock = require("core.clock")
local native = require("native.tween")
local timeline = require("tween.timeline")
local tracks = require("tween.tracks")

local glides = {}

local HOLDER = tracks.HOLDER

---The keys of a tween's glides. The tween's time is `origin + slope * progress` of the first.
---@class Stretch
---@field origin number
---@field slope number
---@field stop number The tween's time at the next event.
---@field is_handed_back? boolean The host writes for none of them.
---@field [integer] integer

---The tween of each glide, by its key plus one.
---@type (table|false)[]
local tweens = {}

-- What `survey` has found: changes that the host can run, and the direction in which each is played.
local changes, directions, change_count = {}, {}, 0

---How many whole legs of a change follow this one with no callback between.
---@param clip Clip
---@param direction integer
---@return number
local function laps_after(clip, direction)
  return clip.on_loop and 0 or direction > 0 and clip.loops - 1 - clip.leg or clip.leg
end

---@param clip Clip
---@return boolean
local function suits_host(clip)
  if type(clip.curve) ~= "number" or clip.length == 0 then return false end
  local first_slot
  for _, track in ipairs(clip.tracks) do
    local slot = track[HOLDER] and tracks.channel(track)
    first_slot = first_slot or slot
    if track[HOLDER] and (not slot or slot ~= first_slot) then return false end
  end
  return true
end

---The seconds to a clip's next event, and whether Lua is needed before then.
---@param clip Clip
---@param direction integer
---@return number, boolean
local function survey(clip, direction)
  local is_forward, needs_lua = timeline.goes_forward(clip, direction), clip.on_update ~= nil
  local gap = is_forward and clip.length - clip.at or clip.at
  if clip.steps then
    local mark, step = clip.marks[is_forward and clip.cursor + 1 or clip.cursor], clip.playing.oldest
    if mark then gap = math.abs(mark.time - clip.at) end
    while step do
      local step_gap, step_needs_lua = survey(step, is_forward and 1 or -1)
      gap, needs_lua, step = math.min(gap, step_gap), needs_lua or step_needs_lua, clip.playing.newer[step]
    end
  elseif clip.tracks and suits_host(clip) then
    change_count = change_count + 1
    changes[change_count], directions[change_count] = clip, direction
    gap = gap + laps_after(clip, direction) * clip.length
  elseif clip.tracks then
    needs_lua = true
  end
  return gap, needs_lua
end

---@class Pace
---@field time number
---@field direction integer
---@field rate number
---@field is_unscaled boolean

---@param stretch Stretch
---@param root Root
---@param pace Pace
---@param progress number
---@param span number
---@return integer key
local function add(stretch, root, pace, progress, span)
  local key = native.add(progress, span, pace.rate, pace.is_unscaled, root.order)
  if not stretch[1] then
    stretch.origin, stretch.slope = pace.time - pace.direction * span * progress, pace.direction * span
  end
  stretch[#stretch + 1], tweens[key + 1] = key, root.tween
  return key
end

---Adds a glide for every two fields of a change, and gives the seconds until they end.
---@param stretch Stretch
---@param root Root
---@param pace Pace
---@param clip Clip
---@param direction integer
---@return number
local function add_change(stretch, root, pace, clip, direction)
  local is_forward, laps = timeline.goes_forward(clip, direction), laps_after(clip, direction)
  local played, list, left, index = is_forward and clip.at or clip.length - clip.at, clip.tracks, math.huge, 1
  ---@cast list -nil
  while list[index] do
    local track, other = list[index], list[index + 1]
    if track[HOLDER] then
      local slot, field, from, by = tracks.channel(track)
      local _, other_field, other_from, other_by = tracks.channel(other and other[HOLDER] and other or track)
      local key, curve = add(stretch, root, pace, played / clip.length, clip.length), clip.curve --[[@as integer]]
      native.steer(key, slot or 0, curve, not is_forward, field, from, by, other_field, other_from, other_by)
      if laps > 0 then native.set_laps(key, laps, clip.yoyo or false) end
      left, index = clip.length * (laps + 1) - played, index + 1
    end
    index = index + 1
  end
  return left
end

---@param stretch Stretch
function glides.clear(stretch)
  for index = #stretch, 1, -1 do
    native.remove(stretch[index])
    tweens[stretch[index] + 1], stretch[index] = false, nil
  end
end

---Replaces a tween's glides with those of the stretch that begins where it is.
---@param stretch Stretch
---@param root Root
---@param pace Pace
---@param gap? number Only wakes the tween, after this many seconds.
function glides.lay(stretch, root, pace, gap)
  glides.clear(stretch)
  stretch.is_handed_back = nil
  local needs_lua, nearest_end = false, math.huge
  if not gap then
    gap, needs_lua = survey(root, pace.direction)
  end
  for index = 1, change_count do
    if not needs_lua then
      nearest_end = math.min(nearest_end, add_change(stretch, root, pace, changes[index], directions[index]))
    end
    changes[index] = false
  end
  change_count, stretch.stop = 0, pace.time + pace.direction * gap
  if stretch[1] and gap + clock.ROUNDING >= nearest_end then return end
  add(stretch, root, pace, (needs_lua or gap == math.huge) and 1 or 1 - gap, 1)
end

---A tween's time, which may be past its next event.
---@param stretch Stretch
---@return number
function glides.time(stretch) return stretch.origin + stretch.slope * native.progress(stretch[1]) end

---Whether new glides must be laid, now that the tween has been played to `time`.
---@param stretch Stretch
---@param time number
---@return boolean
function glides.are_spent(stretch, time)
  local left = stretch.slope > 0 and stretch.stop - time or time - stretch.stop
  return left <= clock.ROUNDING
end

---@param stretch Stretch
---@param rate number
function glides.set_rate(stretch, rate)
  for index = 1, #stretch do
    native.set_rate(stretch[index], rate)
  end
end

---Stops the host from writing for a tween, which is woken in the next frame to lay new glides.
---@param stretch Stretch
function glides.hand_back(stretch)
  if stretch.is_handed_back then return end
  stretch.stop, stretch.is_handed_back = stretch.origin, true
  for index = 1, #stretch do
    native.hand_back(stretch[index])
  end
end

---The next tween that this frame wakes, oldest first.
---@return table?
function glides.next_due()
  local key = native.next_due()
  return key and tweens[key + 1] or nil
end

---Calls `visit` for each tween, and for some more than once.
---@param visit fun(tween: table)
function glides.each(visit)
  for _, tween in pairs(tweens) do
    if tween then visit(tween) end
  end
end

return glides
