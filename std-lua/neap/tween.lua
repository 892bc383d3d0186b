local curves = require("tween.curves")
local scope = require("core.scope")
local start = require("tween.start")

---Changing numbers and colours over time. These tweens run on the clock of their target's node, if it has
---one, and are cancelled when the target ends. Inside a manager or a component, `self:tween` also ends with it.
---@class neap.tween
local tween = {}

---Takes fields of a node, a part of one, a component or any table to `values`. It takes them over from older tweens.
---@param target table
---@param seconds neap.NonNegative The length of one leg.
---@param values table The end values, by field: numbers, colours, lists of numbers, or tables of these.
---@param options? neap.TweenOptions
---@return neap.Tween
function tween.to(target, seconds, values, options)
  return (start.tween("neap.tween.to", scope.ambient, true, target, seconds, values, options))
end

---Makes an empty sequence, which starts in the next frame. It runs on the clock of its first target.
---@param options? neap.SequenceOptions
---@return neap.Sequence
function tween.sequence(options) return (start.sequence(scope.ambient, true, options)) end

---How far a curve has come at `t`, which counts as clamped to 0..1.
---@param ease neap.Ease
---@param t number
---@return number
function tween.ease(ease, t) return (curves.at(curves.of("neap.tween.ease", ease), math.min(math.max(t, 0), 1))) end

return tween
