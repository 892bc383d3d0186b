-- What the player's controls mean to the UI. A game that binds the action `ui_<role>` replaces a role's controls.

local input = require("native.input")
local native = require("native.gate")

local roles = {}

---In the order in which they win a control that several have.
local DEFAULTS = {
  { "accept", "key:enter", "key:numpad_enter", "key:space", "pad:south" },
  { "back", "key:escape", "pad:east" },
  { "up", "key:up", "pad:dpad_up", "pad:left_stick_up" },
  { "down", "key:down", "pad:dpad_down", "pad:left_stick_down" },
  { "left", "key:left", "pad:dpad_left", "pad:left_stick_left" },
  { "right", "key:right", "pad:dpad_right", "pad:left_stick_right" },
  { "next", "key:tab" },
  { "previous" },
  { "page_up", "key:page_up", "pad:left_trigger" },
  { "page_down", "key:page_down", "pad:right_trigger" },
  { "grab", "key:g", "pad:west" },
}

---The name of each control, by its number.
---@type table<integer, string>
roles.names = setmetatable({}, {
  __index = function(names, control)
    names[control] = native.control_name(control)
    return names[control]
  end,
})

---@type { role: Role, action: string, controls: table<integer, true> }[]
local entries = {}
for index, default in ipairs(DEFAULTS) do
  entries[index] = { role = default[1], action = "ui_" .. default[1], controls = {} }
  for place = 2, #default do
    entries[index].controls[input.find(default[place])] = true
  end
end

local MODIFIERS, TAB = {}, input.find("key:tab")
for _, name in ipairs({ "shift", "ctrl", "alt", "super" }) do
  MODIFIERS[name] = { input.find("key:left_" .. name), (input.find("key:right_" .. name)) }
end

---Whether either of a pair of keys is held, whoever took it.
---@param modifier "shift"|"ctrl"|"alt"|"super"
---@return boolean
function roles.is_held(modifier)
  local pair = MODIFIERS[modifier]
  return native.is_held(pair[1]) or native.is_held(pair[2])
end

---The role of a press of this control, with the keys that are held now. The longest chord wins.
---@param control integer
---@return Role|false
function roles.of(control)
  local best, longest = nil, 0
  for _, entry in ipairs(entries) do
    local length = native.chord_length(entry.action, control)
    if not length and entry.role == "previous" then length = control == TAB and roles.is_held("shift") and 2 or 0 end
    length = length or entry.controls[control] and 1 or 0
    if length > longest then
      best, longest = entry.role, length
    end
  end
  return best or false
end

return roles
