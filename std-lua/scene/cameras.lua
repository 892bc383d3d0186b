-- What cameras do in 2D and in 3D alike: filling a viewport or a target, following another node, and shaking.

local assets = require("core.assets")
local check = require("core.check")
local clock = require("core.clock")
local color = require("core.color")
local failure = require("core.failure")
local frame = require("core.frame")
local parts = require("scene.parts")
local scope = require("core.scope")
local slots = require("scene.slots")

local cameras = {}

local NODE, VALUES = 1, 2
local STRENGTH, SECONDS, ELAPSED, UNSCALED = 5, 6, 7, 8

---@class CameraKind
---@field key string
---@field name string Of its class. That of its spec ends in "Spec".
---@field methods table<string, function>
---@field defaults table<string, any>
---@field check fun(values: table) Raises if its own values do not fit together.
---@field push fun(slot: integer, values: table, shake_x: number, shake_y: number) Hands it to the host.
---@field remove fun(slot: integer)
---@field track fun(node: neap.Node, values: table, left: number) Follows, and leaves the share `left` of the gap.

---The views of all cameras, oldest first, each with its kind.
---@type table[], table<table, CameraKind>
local views, kinds = {}, {}
---The running shakes of each.
---@type table<table, table[]>
local shakes = {}
---Those that have yet to run for a frame.
---@type table<table, true?>
local fresh = {}

---A camera's target and background as the host takes them.
---@param values table
---@return integer?, number?, number, number, number
function cameras.canvas(values)
  local target = values.target and assets.id(values.target, "image")
  if values.background then return target, color.unpack(values.background) end
  return target, nil, 0, 0, 0
end

---@param view table
local function forget(view)
  for index = #views, 1, -1 do
    if views[index] == view then table.remove(views, index) end
  end
  local running = shakes[view]
  shakes[view], kinds[view], fresh[view] = nil, nil, nil
  for _, shake in ipairs(running) do
    failure.rethrow(scope.finish(shake, "cancelled"))
  end
end

---@param values table
local function check_canvas(values)
  local x, y, width, height = unpack(values.viewport)
  if x < 0 or y < 0 or width <= 0 or height <= 0 or math.max(x + width, y + height) > 1 + clock.ROUNDING then
    failure.raise("a camera's 'viewport' is in fractions of the screen, and must lie within { 0, 0, 1, 1 }")
  elseif values.target and not require("native.material").is_target(assets.id(values.target, "image")) then
    failure.raise("a camera's 'target' must be a render target, which neap.assets.target makes")
  end
end

---@param kind CameraKind
---@return table # A `Part`, with `forget(view)` for a node that is gone.
function cameras.define(kind)
  local part, class = parts.define({
    key = kind.key,
    spec_type = kind.name .. "Spec",
    methods = kind.methods,
    defaults = kind.defaults,
    apply = function(slot, values)
      check_canvas(values)
      kind.check(values)
      kind.push(slot, values, 0, 0)
    end,
    remove = function(slot, view)
      kind.remove(slot)
      forget(view)
    end,
  })
  check.define(kind.name, "a " .. kind.key, function(value) return debug.getmetatable(value) == class end)
  local function set(slot, spec)
    part.set(slot, spec)
    local view = spec and part.get(slot)
    if view and not kinds[view] then
      views[#views + 1], kinds[view], shakes[view], fresh[view] = view, kind, {}, true
    end
  end
  return { get = part.get, set = set, forget = forget }
end

local Shake = scope.handle_class("a shake", {})

---@param view table
---@param key string
---@param strength number
---@param seconds number
---@param options? neap.AfterOptions
---@return neap.Handle
function cameras.shake(view, key, strength, seconds, options)
  parts.slot_of(view, key)
  local is_unscaled = options and options.unscaled or false
  local shake = setmetatable({ "running", false, false, false, strength, seconds, 0, is_unscaled }, Shake)
  table.insert(shakes[view], shake)
  return scope.adopt(view[NODE], shake)
end

---Advances a camera's shakes, and gives their summed strength.
---@param running table[]
---@param ended table[] Gains those that have run their time.
---@return number
local function advance_shakes(running, ended)
  local strength = 0
  for index = #running, 1, -1 do
    local shake = running[index]
    local rate = scope.rate_of(shake)
    if rate then shake[ELAPSED] = shake[ELAPSED] + (shake[UNSCALED] and clock.unscaled_dt or clock.dt * rate) end
    if not scope.is_active(shake) or rate and shake[ELAPSED] + clock.ROUNDING >= shake[SECONDS] then
      ended[#ended + 1] = table.remove(running, index)
    elseif rate then
      strength = strength + shake[STRENGTH] * (1 - shake[ELAPSED] / shake[SECONDS])
    end
  end
  return strength
end

local ended = {}

frame.add_once("cameras", function()
  for _, view in ipairs(views) do
    local node, values, kind = view[NODE], view[VALUES], kinds[view]
    local rate = slots.rate(node[0])
    if rate then
      if values.follow and not values.follow.alive then values.follow = nil end
      local is_smooth = values.smoothing > 0 and not fresh[view]
      kind.track(node, values, is_smooth and math.exp(-clock.dt * rate / values.smoothing) or 0)
      fresh[view] = nil
    end
    -- Two sines with unrelated periods look random, and leave `math.random` to the game.
    local strength, time = advance_shakes(shakes[view], ended), clock.unscaled_now
    kind.push(node[0], values, strength * math.sin(time * 97), strength * math.sin(time * 131 + 1))
  end
  local first
  while ended[1] do
    first = scope.finish(table.remove(ended), "done", first)
  end
  failure.rethrow(first)
end)

return cameras
