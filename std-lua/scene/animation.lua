-- A node's animation, which shows the frames of a sheet on its sprite.

local assets = require("core.assets")
local check = require("core.check")
local clock = require("core.clock")
local data = require("core.data")
local failure = require("core.failure")
local frame = require("core.frame")
local native = require("native.sheet")
local parts = require("scene.parts")
local playback = require("animation.playback")
local scope = require("core.scope")
local sheets = require("animation.sheets")
local slots = require("scene.slots")
local strict = require("core.strict")

---@class neap.AnimationOptions
---@field loops? neap.Loops In place of the animation's and the clip's.
---@field restart? boolean True starts the clip again if it is playing.
---@field destroys? boolean|neap.Node In place of the animation's.
---@field on_complete? fun(handle: neap.Handle) Called when the clip has finished, but not if another took its place.

---Shows the frames of a sheet on its node's sprite. The node emits `animation_frame` with the frame and the clip, and
---`animation_finished` with the clip. Fields that are tables are read as copies: set the whole field to change one.
---@class neap.Animation: neap.AnimationSpec
---@field playing neap.Handle? The current clip's handle, until it finishes or is cancelled. Read-only.
---@field package [integer] any
local Animation = {}

---@class Player
---@field spec neap.AnimationSpec The view's values.
---@field sheet SpriteSheet
---@field own_clips? table The `spec.clips` that `made` came from.
---@field fps? number The same for `spec.fps`.
---@field made table<string|true, SheetClip> By name; true for all frames.
---@field play Playback
---@field is_removed? boolean

local NO_OPTIONS, ALL_FRAMES = {}, {}

---@type table<neap.Node, Player>
local by_node = {}
---Oldest first. Those that have gone stay until the next frame.
---@type Player[]
local players = {}

---@param made table<string|true, SheetClip>
---@param sheet SpriteSheet
---@param spec neap.AnimationSpec
---@param name? string
---@return SheetClip
local function find_clip(made, sheet, spec, name)
  if not made[name or true] then
    local own = spec.clips or NO_OPTIONS
    local found = not name and ALL_FRAMES or own[name] or sheet.clips[name]
    if not found then failure.raise("the animation has no clip '%s'%s", name, strict.hint(name, own, sheet.clips)) end
    sheets.check_clip(sheet, name, found)
    made[name or true] = sheets.make_clip(sheet, found, spec.fps)
  end
  return made[name or true]
end

---@param clip SheetClip
---@param index? integer
local function check_frame(clip, index)
  if index and index > #clip.frames then
    failure.raise("the animation cannot show frame %d of a clip that has %d", index, #clip.frames)
  end
end

---Takes a count on a sheet's file, or gives it back. A grid has none but its image, which the sprite holds.
---@param sheet? SpriteSheet
---@param is_taken boolean
local function hold(sheet, is_taken)
  if sheet and sheet.asset ~= sheet.image then assets.hold(sheet.asset, is_taken) end
end

---@param slot integer
---@param spec neap.AnimationSpec
---@return table? replaced_handle
local function apply(slot, spec)
  local node = slots.handles[slot] --[[@as neap.Node]]
  local sheet = sheets.of(spec)
  local player = by_node[node] or {}
  local made = player.made
  if sheet ~= player.sheet or spec.clips ~= player.own_clips or spec.fps ~= player.fps then
    made = {}
    for name, clip in pairs(spec.clips or NO_OPTIONS) do
      sheets.check_clip(sheet, name, clip)
    end
  end
  local clip, play, index = find_clip(made, sheet, spec, spec.clip), player.play, spec.frame
  check_frame(clip, index)

  local is_same = play and play.name == spec.clip and sheet.asset == player.sheet.asset
  if sheet ~= player.sheet then
    hold(sheet, true)
    hold(player.sheet, false)
  end
  player.spec, player.sheet, player.own_clips, player.fps, player.made = spec, sheet, spec.clips, spec.fps, made
  spec.frame = nil
  if not play then
    by_node[node], players[#players + 1] = player, player
  end
  if not is_same then
    player.play = playback.start(node, spec.clip, clip, NO_OPTIONS)
  elseif clip ~= play.clip then
    playback.revise(play, clip)
  end
  if index then playback.jump(player.play, index) end
  return play and not is_same and play.handle or nil
end

---@param view table
---@return Player
local function player_of(view) return by_node[slots.handles[parts.slot_of(view, "animation")]] end

local part, class = parts.define({
  key = "animation",
  title = "an animation",
  spec_type = "neap.AnimationSpec",
  methods = Animation,
  defaults = { margin = 0, spacing = 0, speed = 1 },
  getters = {
    frame = function(view) return player_of(view).play.index end,
    playing = function(view)
      local handle = player_of(view).play.handle
      return scope.is_active(handle) and handle or nil
    end,
  },
  apply = apply,
  remove = function(slot)
    local player = by_node[slots.handles[slot]]
    by_node[slots.handles[slot]], player.is_removed = nil, true
    return player.play.handle
  end,
})
check.define("neap.Animation", "an animation", function(value) return debug.getmetatable(value) == class end)

---Starts a clip, and cancels the one before. If this clip is playing already, it goes on, with these options.
---@param clip? string All frames if nil.
---@param options? neap.AnimationOptions
---@return neap.Handle # Awaiting it gives true when the clip finishes.
function Animation:play(clip, options)
  local player = player_of(self)
  local old = player.play
  if old.name == clip and scope.is_active(old.handle) and not (options and options.restart) then
    if options then old.options = data.copy(options) end
    return old.handle
  end
  local found = find_clip(player.made, player.sheet, player.spec, clip)
  local new = playback.start(old.node, clip, found, data.copy(options) or NO_OPTIONS)
  player.spec.clip, player.play = clip, new
  failure.rethrow(scope.finish(old.handle, "cancelled"))
  return new.handle
end

---Where one of the sheet's slices is in the frame that shows: in the node's space, with the sprite's pivot and flips.
---Nil if it is not in this frame.
---@param name string
---@return number? x
---@return number? y
---@return number? width
---@return number? height
---@return number? pivot_x Of the slice's pivot, or else of its middle.
---@return number? pivot_y
function Animation:slice(name)
  local play = player_of(self).play
  local sheet, number, sprite = play.clip.sheet, play.clip.frames[play.index], play.node.sprite
  local slice = sheet.slices[name]
    or failure.raise("'%s' has no slice '%s'%s", sheet.asset.path, name, strict.hint(name, sheet.slices))
  local key = sheets.key_at(slice, number)
  if not (sprite and key and key.bounds[3] > 0 and key.bounds[4] > 0) then return nil end
  local shown = sheet.frames[number]
  local pivot = sprite.pivot --[[@as neap.Pivot]]

  local function along(axis, is_flipped)
    local whole, size = shown.trim[axis] + shown.region[axis + 2] + shown.trim[axis + 2], key.bounds[axis + 2]
    local from = key.bounds[axis] - whole * pivot[axis]
    local point = from + (key.pivot and key.pivot[axis] or size / 2)
    return is_flipped and 0 - from - size or from, size, is_flipped and 0 - point or point
  end
  local x, width, pivot_x = along(1, sprite.flip_x)
  local y, height, pivot_y = along(2, sprite.flip_y)
  return x, y, width, height, pivot_x, pivot_y
end

local followed_changes = native.changes()

---Takes up the sheets and images that were reloaded. An animation that no longer fits its sheet stays as it was.
local function follow_assets()
  local warned = {}
  for _, player in ipairs(players) do
    local slot = not player.is_removed and player.play.node[0]
    local problem = slot and failure.attempt(nil, nil, apply, slot, player.spec)
    if problem and not warned[player.sheet] then
      warned[player.sheet] = true
      local message = ("an animation keeps its old frames of '%s': %s"):format(player.sheet.asset.path, problem.message)
      require("native.system").log("error", message)
    end
  end
end

frame.add_once("tweens", function()
  if followed_changes ~= native.changes() then
    followed_changes = native.changes()
    follow_assets()
  end
  local count = 0
  for index = 1, #players do
    local player = players[index]
    players[index] = nil
    if player.play.node[0] and not player.is_removed then
      count = count + 1
      players[count] = player
    else
      hold(player.sheet, false)
      if by_node[player.play.node] == player then by_node[player.play.node] = nil end
    end
  end
  local first
  for index = 1, count do
    local play, spec = players[index].play, players[index].spec
    if play.rate then first = playback.advance(play, clock.dt * play.rate * spec.speed, spec, first) end
  end
  failure.rethrow(first)
end)

---Shows an animated node's frame again, after its sprite was replaced.
---@param slot integer
local function show(slot) playback.show(by_node[slots.handles[slot]].play) end

---@param slot integer Of an animated node.
---@return neap.Asset
local function image(slot) return by_node[slots.handles[slot]].sheet.image end

---Calls `visit` for each sheet's file that a node holds.
---@param visit fun(node: neap.Node, asset: neap.Asset)
local function each_held(visit)
  for node, player in next, by_node do
    if player.sheet.asset ~= player.sheet.image then visit(node, player.sheet.asset) end
  end
end

return { get = part.get, set = part.set, show = show, image = image, each_held = each_held }
