-- Turning a checked spec into the host's settings.

local color = require("core.color")
local failure = require("core.failure")
local game = require("settings")
local native = require("native.pen")
local pen = require("scene.pen")

local settings = {}

local DISC_WIDTH, MAX_STOPS = 8, 256
local NONE, UP = {}, { 0, 1, 0 }
---Of a particle in space, in metres.
local USUAL_SIZE = 0.1

---@param spec table
---@param name string
---@param default? number
---@return [number, number]
local function range(spec, name, default)
  local value = spec[name] or default --[[@as any]]
  if type(value) == "number" then return { value, value } end
  if value[1] > value[2] then
    failure.raise("the particles' '%s' is a range { low, high }, but %s is above %s", name, value[1], value[2])
  end
  return value
end

---@param spec table
---@param name string
---@param parts_of fun(value: any): ...
---@return table[] # Of `{ at, parts }`.
local function curve(spec, name, parts_of)
  local given, stops = spec[name] or NONE, {}
  if #given > MAX_STOPS then
    failure.raise("the particles' '%s' has %d stops, and the limit is %d", name, #given, MAX_STOPS)
  end
  for index, stop in ipairs(given) do
    local is_placed = type(stop) == "table" and stop.at
    local at = is_placed and stop.at or (index - 1) / math.max(#given - 1, 1)
    if index > 1 and at < stops[index - 1][1] then
      failure.raise("stop %d of the particles' '%s' is at %.3g, before the one ahead of it", index, name, at)
    end
    stops[index] = { at, { parts_of(is_placed and stop.value or stop) } }
  end
  return stops
end

---@param shape? neap.EmitterShape
---@return table
local function area(shape)
  if not shape then return NONE end
  local is_circle, has_size = shape.kind == "circle", shape.width or shape.height
  if not shape.kind then
    failure.raise("the particles' 'shape' needs a 'kind'")
  elseif is_circle and (has_size or not shape.radius) then
    failure.raise("the particles' circle takes a 'radius', and no 'width' or 'height'")
  elseif not is_circle and (shape.radius or not has_size) then
    failure.raise("the particles' rect takes a 'width' and a 'height', and no 'radius'")
  end
  return { radius = shape.radius, width = shape.width, height = shape.height, edge = shape.edge }
end

---The measures that each kind of shape in space takes, and how a message lists them.
local SOLIDS = {
  sphere = { "a 'radius'", radius = true },
  circle = { "a 'radius'", radius = true },
  box = { "a 'width', a 'height' and a 'depth'", width = true, height = true, depth = true },
  rect = { "a 'width' and a 'depth'", width = true, depth = true },
}

---@param shape? neap.EmitterShape3d
---@return table
local function area_in_space(shape)
  if not shape then return NONE end
  local kind = shape.kind or failure.raise("the particles' 'shape' needs a 'kind'")
  local takes, has_measure = SOLIDS[kind], false
  for _, name in ipairs({ "radius", "width", "height", "depth" }) do
    if shape[name] and not takes[name] then
      failure.raise("the particles' %s takes %s, and no '%s'", kind, takes[1], name)
    end
    has_measure = has_measure or shape[name] ~= nil
  end
  if not has_measure then failure.raise("the particles' %s takes %s", kind, takes[1]) end
  local height = kind == "rect" and shape.depth or shape.height
  return { radius = shape.radius, width = shape.width, height = height, edge = shape.edge }
end

---Puts what shows one particle in the pen, and gives its width and height.
---@param spec neap.EmitterSpec
---@return number, number
local function hold_figure(spec)
  if spec.image then
    pen.sprite(spec.image, spec --[[@as neap.SpriteStyle]])
    local width, height = pen.size_of(spec.image, spec.region)
    return width > 0 and width or failure.raise("the particles' 'region' has no width"), height
  end
  if spec.region then failure.raise("the particles have a 'region', but no 'image'") end
  native.circle(DISC_WIDTH / 2, nil)
  pen.style(spec --[[@as neap.ShapeStyle]])
  return DISC_WIDTH, DISC_WIDTH
end

---The settings that do not depend on the dimension.
---@param spec neap.ParticlesSpec|neap.Particles3dSpec With its defaults.
---@param width number The figure's.
---@param size number That of a particle, unless the spec has one.
---@return table
local function shared(spec, width, size)
  local burst = range(spec, "burst", 0)
  -- The host takes a burst of 0 for none, and would go on emitting nothing.
  local is_empty_burst = spec.burst and burst[2] == 0 and spec.rate == 0 and not spec.interval
  return {
    rate = spec.rate,
    burst = burst,
    interval = spec.interval,
    duration = is_empty_burst and 0 or spec.duration,
    prewarm = spec.prewarm,
    limit = spec.limit,
    seed = spec.seed or game.seed,
    is_seed_own = spec.seed ~= nil,
    space = spec.space,
    life = range(spec, "life"),
    speed = range(spec, "speed"),
    spread = spec.spread or (spec.direction or spec.outward) and 0 or 2 * math.pi,
    outward = spec.outward,
    size = range(spec, "size", size),
    figure_width = width,
    stretch = spec.stretch,
    rotation = range(spec, "rotation"),
    spin = range(spec, "spin"),
    orient = spec.orient,
    drag = spec.drag,
    size_over_life = curve(spec, "size_over_life", tonumber),
    speed_over_life = curve(spec, "speed_over_life", tonumber),
    color_over_life = curve(spec, "color_over_life", color.unpack),
  }
end

---The host's settings for an emitter in 2D. The figure is left in the pen.
---@param spec neap.ParticlesSpec With its defaults.
---@return table
function settings.on_plane(spec)
  local width = hold_figure(spec)
  local all = shared(spec, width, width)
  all.area, all.direction, all.gravity = area(spec.shape), spec.direction or 0, spec.gravity
  return all
end

---The same in 3D.
---@param spec neap.Particles3dSpec
---@return table
function settings.in_space(spec)
  local width, height = hold_figure(spec)
  local all, shape, way = shared(spec, width, USUAL_SIZE), spec.shape or NONE, spec.direction or UP
  if way[1] == 0 and way[2] == 0 and way[3] == 0 then
    failure.raise("the particles' 'direction' cannot be { 0, 0, 0 }")
  end
  local is_flat, x, y, z = shape.kind == "circle" or shape.kind == "rect", unpack(spec.gravity)
  all.area, all.direction, all.gravity = area_in_space(spec.shape), 0, { x, y }
  all.solid = { is_flat = is_flat, depth = shape.depth or 0, direction = way, gravity = z, aspect = height / width }
  return all
end

return settings
