-- What `neap.physics` and `neap.physics3d` share.

local check = require("core.check")
local data = require("core.data")
local frame = require("core.frame")
local layers = require("physics.layers")
local slots = require("scene.slots")
local strict = require("core.strict")

local world = {}

---@class neap.QueryOptions
---@field mask? neap.Layers The layers that it sees: all by default.
---@field sensors? boolean True lets it see sensors too.
---@field ignore? neap.AnyNode A node whose colliders it does not see.

local handles, NONE = slots.handles, {}

---@param options? neap.QueryOptions
---@return integer mask, boolean sensors, integer? ignore
function world.filter(options)
  options = options or NONE
  return layers.mask(options.mask), options.sensors or false, options.ignore and options.ignore[0] or nil
end

---@param native any
---@param count integer
---@return neap.Node[]
function world.found_nodes(native, count)
  local nodes = {}
  for index = 1, count do
    nodes[index] = handles[native.node(index)]
  end
  return nodes
end

---Gives a module its fields: `debug`, and one for each axis of gravity.
---@generic T: table
---@param module T
---@param title string
---@param native any
---@param axes string[]
---@return T
function world.finish(module, title, native, axes)
  local getters, setters, checkers = {}, {}, check.fields(title, title)
  local is_debugging = false
  frame.add_once("draw", function()
    if is_debugging then native.draw() end
  end)

  function getters.debug() return is_debugging end
  function setters.debug(_, is_on)
    checkers.debug(is_on)
    is_debugging = is_on
  end

  for place, name in ipairs(axes) do
    getters[name] = function()
      local x, y, z = native.gravity()
      return place == 1 and x or place == 2 and y or z
    end
    setters[name] = function(_, value)
      checkers[name](value)
      local gravity = { native.gravity() }
      gravity[place] = value
      native.set_gravity(unpack(gravity))
    end
  end

  local class = strict.class(title, data.copy(module), getters, setters)
  class.__ranges = check.ranges(title)
  return setmetatable(module, class)
end

return world
