-- Starting tweens and sequences, for `neap.tween` and for scopes.

local Sequence = require("tween.sequence")
local check = require("core.check")
local clips = require("tween.clips")
local player = require("tween.player")

local start = {}

local Tween = player.class("a tween", {})
local NO_OPTIONS = {}

---@param title string
---@param owner table|false
---@param follows_target boolean Whether it runs on its target's clock, in place of its owner's.
---@param target table
---@param seconds number
---@param values table
---@param options? neap.TweenOptions
---@return neap.Tween
function start.tween(title, owner, follows_target, target, seconds, values, options)
  options = options or NO_OPTIONS
  local clip = clips.change(title, target, seconds, values, options)
  local tween = player.new(Tween, owner, clip, options.unscaled or false, follows_target)
  if tween.active then player.link(tween, clip, target) end
  player.launch(tween)
  return tween
end

---@param owner table|false
---@param follows_target boolean
---@param options? neap.SequenceOptions
---@return neap.Sequence
function start.sequence(owner, follows_target, options)
  options = options or NO_OPTIONS
  local clip = clips.new(options)
  clip.steps, clip.last_start, clip.depth, clip.loop_depth = {}, 0, 1, clip.loops > 1 and 1 or 0
  local sequence = player.new(Sequence, owner, clip, options.unscaled or false, follows_target)
  player.launch(sequence)
  return sequence
end

local TITLE = "Scope:tween"
local check_target, check_values = check.checker(TITLE, "target", "table"), check.checker(TITLE, "values", "table")
local check_seconds = check.checker(TITLE, "seconds", "neap.NonNegative")
local check_options = check.checker(TITLE, "options", "neap.TweenOptions")
local check_sequence_options = check.checker(TITLE, "options", "neap.SequenceOptions")

---`Scope:tween`, whose arguments have not been checked.
---@param owner table
---@param ... any
---@return neap.Tween
function start.in_scope(owner, ...)
  local target, seconds, values, options = ...
  if select("#", ...) <= 1 and not getmetatable(target) then
    if target ~= nil then check_sequence_options(target) end
    return (start.sequence(owner, false, target))
  end
  check_target(target)
  check_seconds(seconds)
  check_values(values)
  if options ~= nil then check_options(options) end
  return (start.tween(TITLE, owner, false, target, seconds, values, options))
end

return start
