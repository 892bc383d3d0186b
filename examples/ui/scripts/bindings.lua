-- The controls that the player can choose. The engine keeps the choices between runs.

local input = neap.input

---@class Binding
---@field name string The key of its text.
---@field action string
---@field direction? neap.InputDirection

---@alias Device "keyboard"|"pad"

local bindings = {}

---@type Binding[]
bindings.all = {
  { name = "sail_left", action = "sail", direction = "negative" },
  { name = "sail_right", action = "sail", direction = "positive" },
  { name = "jump", action = "jump" },
  { name = "inventory", action = "inventory" },
}

local RESERVED = {
  "^pad:south$",
  "^pad:dpad",
  "^pad:left_stick",
  "^key:.*enter$",
  "^key:space$",
  "^key:tab$",
  "^key:up$",
  "^key:down$",
  "^key:left$",
  "^key:right$",
}

---Goes up with each change, for labels to follow.
local edition = neap.mvc.value(0)

---@param control string
---@return Device
local function device_of(control) return control:find("^pad:") and "pad" or "keyboard" end

---@param binding Binding
---@param device Device
---@return string?
function bindings.control(binding, device)
  for _, control in ipairs(input.controls(binding.action, binding.direction)) do
    if device_of(control) == device then return control end
  end
  return nil
end

---The text to show for a binding's control, as an observable value.
---@param binding Binding
---@param device Device
---@return neap.Observable
function bindings.label(binding, device)
  return neap.mvc.derive({ edition }, function()
    local control = bindings.control(binding, device)
    return control and input.label(control) or "—"
  end)
end

---Gives a binding this control for a device, or none, and leaves those of the other device.
---@param binding Binding
---@param device Device
---@param control? string
function bindings.set(binding, device, control)
  local controls = { control }
  for _, other in ipairs(input.controls(binding.action, binding.direction)) do
    if device_of(other) ~= device then controls[#controls + 1] = other end
  end
  input.set_controls(binding.action, controls, binding.direction)
  edition.value = edition.value + 1
end

---Whether the menus need a control. A player who gave it away might never find the way back here.
---@param control string
---@return boolean
function bindings.is_reserved(control)
  for _, pattern in ipairs(RESERVED) do
    if control:find(pattern) then return true end
  end
  return false
end

---Another binding that has this control.
---@param binding Binding
---@param control string
---@return Binding?
function bindings.rival(binding, control)
  for _, other in ipairs(bindings.all) do
    if other ~= binding and bindings.control(other, device_of(control)) == control then return other end
  end
  return nil
end

function bindings.reset()
  input.reset_controls()
  edition.value = edition.value + 1
end

return bindings
