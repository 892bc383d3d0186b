local failure = require("core.failure")
local native = require("native.input")

---The keyboard and the mouse. A name is a control, such as "key:space" or "mouse:left", or an action
---that `bind` has made. Keys are named by their place on a US keyboard.
---@class neap.input
local input = {}

---A list of controls for a button; `negative` and `positive` for an axis; or the four directions for a vector.
---@class neap.Controls
---@field [integer] string
---@field negative? string[] Towards -1.
---@field positive? string[] Towards 1.
---@field left? string[] Towards x = -1.
---@field right? string[] Towards x = 1.
---@field up? string[] Towards y = -1.
---@field down? string[] Towards y = 1.

local NONE = {}

---@type table<string, integer>
local sources = {}

---@param caller string
---@param name string
---@return integer
local function find(caller, name)
  local source, why = native.find(name)
  if not source then failure.raise("neap.input.%s: %s", caller, why) end
  sources[name] = source
  return source --[[@as integer]]
end

---The lists of controls in the order that `native.bind` takes them.
---@param controls neap.Controls
---@return string[][]
local function groups_of(controls)
  local buttons = {}
  for key, control in pairs(controls) do
    if type(key) == "number" then buttons[#buttons + 1] = control end
  end
  local is_axis = controls.negative or controls.positive
  local is_vector = controls.left or controls.right or controls.up or controls.down
  if is_axis and is_vector or buttons[1] and (is_axis or is_vector) then
    failure.raise(
      "neap.input.bind: 'controls' must be only one of: a list; 'negative' and 'positive'; "
        .. "'left', 'right', 'up' and 'down'"
    )
  end
  if is_axis then return { controls.negative or NONE, controls.positive or NONE } end
  if not is_vector then return { buttons } end
  return { controls.left or NONE, controls.right or NONE, controls.up or NONE, controls.down or NONE }
end

---Gives an action its controls, in place of any that it had.
---@param action string Any name without a colon.
---@param controls neap.Controls
function input.bind(action, controls)
  local source, why = native.bind(action, groups_of(controls))
  if not source then failure.raise("neap.input.bind: %s", why) end
end

---Whether a control is held. An action is held while any of its controls is.
---@param name string
---@return boolean
function input.down(name) return (native.down(sources[name] or find("down", name))) end

---Whether a control or action went down in this frame or, in `fixed_update`, since the step before.
---@param name string
---@return boolean
function input.pressed(name) return (native.pressed(sources[name] or find("pressed", name))) end

---Whether a control or action came up in this frame or, in `fixed_update`, since the step before.
---@param name string
---@return boolean
function input.released(name) return (native.released(sources[name] or find("released", name))) end

---From -1 to 1 for an axis, and 0 or 1 for a button or a control.
---@param name string
---@return number
function input.axis(name)
  local value = native.axis(sources[name] or find("axis", name))
  if not value then failure.raise("neap.input.axis: '%s' is a vector; read it with neap.input.vector", name) end
  return value --[[@as number]]
end

---The direction of an action that is bound as a vector. It is never longer than 1, and y grows downward.
---@param name string
---@return number x
---@return number y
function input.vector(name)
  local is_vector, x, y = native.vector(sources[name] or find("vector", name))
  if not is_vector then
    failure.raise("neap.input.vector: '%s' is not a vector, which is bound with 'left', 'right', 'up' and 'down'", name)
  end
  return x, y
end

return input
