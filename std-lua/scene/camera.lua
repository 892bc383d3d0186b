-- A node's camera: its settings, following another node, and shaking.

local assets = require("core.assets")
local check = require("core.check")
local clock = require("core.clock")
local color = require("core.color")
local failure = require("core.failure")
local frame = require("core.frame")
local native = require("native.scene")
local parts = require("scene.parts")
local scope = require("core.scope")
local screen = require("native.screen")
local slots = require("scene.slots")

---@class neap.CameraSpec
---@field enabled? boolean Of enabled cameras with the same viewport, the newest is used.
---@field zoom? neap.Positive Screen units for each unit of the world.
---@field viewport? neap.Rect The part of the screen that it fills, in fractions: `{ 0, 0, 0.5, 1 }` is the left half.
---@field bounds? neap.Rect The part of the world that the view stays inside.
---@field target? string|neap.Asset A render target that it fills, in place of a viewport.
---@field background? neap.Color What its view is filled with first. The screen's by default.
---@field follow? neap.Node The camera's node moves to this one, after every `late_update`.
---@field offset? [number, number] Added to the followed position.
---@field smoothing? neap.NonNegative Seconds in which following closes about two thirds of the gap. 0 by default.

---Makes its node the centre of the view, which turns with the node. Fields that are tables are read
---as copies: set the whole field to change one.
---@class neap.Camera: neap.CameraSpec
---@field package [integer] any
local Camera = {}

local NODE, VALUES = 1, 2
local STRENGTH, SECONDS, ELAPSED, UNSCALED = 5, 6, 7, 8
local NO_BOUNDS = { nil, 0, 0, 0 }

---The nodes with cameras, oldest first.
---@type neap.Node[]
local holders = {}
---The running shakes of each camera's node.
---@type table<table, table[]>
local shakes = {}
---The nodes whose cameras have yet to run for a frame.
---@type table<table, true?>
local fresh = {}

---@param slot integer
---@param values table
---@param shake_x number
---@param shake_y number
local function push(slot, values, shake_x, shake_y)
  local view, bounds, enabled, zoom = values.viewport, values.bounds or NO_BOUNDS, values.enabled, values.zoom
  local x, y, width, height = view[1], view[2], view[3], view[4]
  local target, r, g, b, a = values.target and assets.id(values.target, "image"), nil, 0, 0, 0
  if values.background then
    r, g, b, a = color.unpack(values.background)
  end
  native.set_camera(
    slot,
    enabled,
    zoom,
    shake_x,
    shake_y,
    target,
    r,
    g,
    b,
    a,
    x,
    y,
    width,
    height,
    unpack(bounds, 1, 4)
  )
end

---@param view table
local function forget(view)
  local node = view[NODE]
  for index = #holders, 1, -1 do
    if holders[index] == node then table.remove(holders, index) end
  end
  local running = shakes[node]
  shakes[node], fresh[node] = nil, nil
  for _, shake in ipairs(running) do
    failure.rethrow(scope.finish(shake, "cancelled"))
  end
end

local camera, class = parts.define({
  key = "camera",
  spec_type = "neap.CameraSpec",
  methods = Camera,
  defaults = { enabled = true, zoom = 1, viewport = { 0, 0, 1, 1 }, offset = { 0, 0 }, smoothing = 0 },
  apply = function(slot, values)
    local x, y, width, height = unpack(values.viewport)
    if x < 0 or y < 0 or width <= 0 or height <= 0 or math.max(x + width, y + height) > 1 + clock.ROUNDING then
      failure.raise("a camera's 'viewport' is in fractions of the screen, and must lie within { 0, 0, 1, 1 }")
    elseif values.bounds and math.min(values.bounds[3], values.bounds[4]) < 0 then
      failure.raise("a camera's 'bounds' cannot have a negative size")
    elseif values.target and not require("native.material").is_target(assets.id(values.target, "image")) then
      failure.raise("a camera's 'target' must be a render target, which neap.assets.target makes")
    end
    push(slot, values, 0, 0)
    local node = slots.handles[slot] --[[@as table]]
    if not shakes[node] then
      shakes[node], fresh[node], holders[#holders + 1] = {}, true, node
    end
  end,
  remove = function(slot, view)
    native.remove_camera(slot)
    forget(view)
  end,
})
check.define("neap.Camera", "a camera", function(value) return debug.getmetatable(value) == class end)

local Shake = scope.handle_class("a shake", {})

---Shakes the picture, and dies down. The node does not move.
---@param strength neap.NonNegative How far at most, in screen units.
---@param seconds neap.NonNegative
---@param options? neap.AfterOptions
---@return neap.Handle
function Camera:shake(strength, seconds, options)
  parts.slot_of(self, "camera")
  local is_unscaled = options and options.unscaled or false
  local shake = setmetatable({ "running", false, false, false, strength, seconds, 0, is_unscaled }, Shake)
  table.insert(shakes[self[NODE]], shake)
  return scope.adopt(self[NODE], shake)
end

---The point of the world that this camera draws at a point of the screen.
---@param x number
---@param y number
---@return number x
---@return number y
function Camera:to_world(x, y) return screen.camera_to_world(parts.slot_of(self, "camera"), x, y) end

---Where on the screen this camera draws a point of the world.
---@param x number
---@param y number
---@return number x
---@return number y
function Camera:to_screen(x, y) return screen.camera_to_screen(parts.slot_of(self, "camera"), x, y) end

---@param node neap.Node
---@param values table
---@param dt number
local function follow(node, values, dt)
  if not values.follow.alive then
    values.follow = nil
    return
  end
  local x, y = native.drawn_position(values.follow[0])
  x, y = native.to_local(native.parent(node[0]), x + values.offset[1], y + values.offset[2])
  local left = values.smoothing > 0 and not fresh[node] and math.exp(-dt / values.smoothing) or 0
  x, y = x + (node.x - x) * left, y + (node.y - y) * left
  if check.is_finite(x + y) then
    node.x, node.y = x, y
  end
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
  for _, node in ipairs(holders) do
    local slot = node[0]
    local values, rate = slots.extras[slot].camera[VALUES], slots.rate(slot)
    if values.follow and rate then follow(node, values, clock.dt * rate) end
    if rate then fresh[node] = nil end
    -- Two sines with unrelated periods look random, and leave `math.random` to the game.
    local strength, time = advance_shakes(shakes[node], ended), clock.unscaled_now
    push(slot, values, strength * math.sin(time * 97), strength * math.sin(time * 131 + 1))
  end
  local first
  while ended[1] do
    first = scope.finish(table.remove(ended), "done", first)
  end
  failure.rethrow(first)
end)

return { get = camera.get, set = camera.set, forget = forget }
