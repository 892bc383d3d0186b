-- Keys, pads and typed text.
--
-- A press goes to what is being dragged, then to the focused widget and those around it, then to the shortcuts. What is
-- left does what its role says.

local clock = require("core.clock")
local dragging = require("ui.dragging")
local focus = require("ui.focus")
local handlers = require("ui.handlers")
local layout = require("ui.layout")
local native = require("native.gate")
local navigation = require("ui.navigation")
local reach = require("ui.reach")
local reactions = require("ui.reactions")
local roles = require("ui.roles")
local roots = require("ui.roots")
local shortcuts = require("ui.shortcuts")
local widget = require("ui.widget")

local keys = {}

---Seconds until a held control repeats, and between repeats: for moving about, and in a text field.
local REPEAT_DELAY, REPEAT_INTERVAL, TYPING_INTERVAL = 0.4, 0.1, 1 / 30
local ONCE_ONLY = { accept = true, back = true, grab = true }
---The keys that keep their role in a text field.
local COMMANDS = {}
for name in ("left right up down enter numpad_enter escape tab page_up page_down"):gmatch("%S+") do
  COMMANDS["key:" .. name] = true
end

---@type Key
local key = { control = "", role = false, is_repeat = false, shift = false, ctrl = false, alt = false, super = false }
---The control that repeats, and when it next does.
---@type integer?, number
local repeating, repeat_at = nil, 0
---The widget that looks pressed, and the control that holds it so.
---@type neap.Widget?, integer?
local pushed, pushing = nil, nil
---A held key that worked a widget, so that what it types is meant for nobody.
---@type integer?
local silenced

---@param self neap.Widget?
---@return boolean?
local function is_typing(self) return self and handlers.of(self).is_typing end

---@param name string
---@return boolean
local function is_typed(name) return name:find("^key:") ~= nil and not name:find("^key:f%d") end

---@param self neap.Widget?
---@param control integer?
local function push(self, control)
  if pushed and pushed.alive then widget.set_state(pushed, "pressed", false) end
  pushed, pushing = self, control
  if self then widget.set_state(self, "pressed", true) end
end

---Goes where a widget's `focus_left` or the like says.
---@param self neap.Widget
---@return boolean
local function follow_link(self)
  local id = navigation.WAYS[key.role] and self["focus_" .. key.role]
  local root = id and roots.of(self)
  local target = root and root.widget:find(id)
  return focus.move(target and navigation.first(target) or nil)
end

---@param self neap.Widget
---@return boolean
local function offer(self)
  if not widget.is_enabled(self) then return false end
  if not key.is_repeat and reactions.call(self, "on_input", key.control) == true then return true end
  layout.settle()
  return reactions.handle(self, "key", key) or self.alive and self == focus.settle() and follow_link(self)
end

---Where a press begins in a modal root that has nothing to focus.
---@param root WidgetRoot
---@return neap.Widget
local function listener_in(root)
  local found
  widget.walk(root.widget, function(self)
    found = found or self.visible and self.on_input and self
    return self.visible and not found
  end)
  return found or root.widget
end

---Does what the role of `key` does to the focused widget. Gives whether it has such a role.
---@param self neap.Widget
---@param control integer
---@return boolean
local function play_role(self, control)
  local role, root = key.role, roots.of(self)
  if not role or not root or role == "back" then return false end
  if role == "grab" or role == "accept" and not reactions.is_clickable(self) then
    return dragging.carry(self) or role == "accept"
  elseif role == "accept" then
    push(self, control)
    reactions.activate(self)
  elseif navigation.WAYS[role] then
    local near = navigation.neighbour(self, role, root.widget)
    focus.move(near or navigation.abroad(self, role, dragging.is_carrying()))
  elseif role == "next" or role == "previous" then
    focus.move(navigation.in_order(self, role == "next" and 1 or -1, root.widget, true))
  else
    return false
  end
  return true
end

---@param control integer
---@param is_repeat boolean
---@return boolean is_taken
local function deliver(control, is_repeat)
  local focused, modal, name = focus.settle(), reach.modal(), roles.names[control]
  local is_text = is_typing(focused) and is_typed(name)
  key.control, key.is_repeat = name, is_repeat
  key.role = (not is_text or COMMANDS[name]) and roles.of(control) or false
  key.shift, key.ctrl = roles.is_held("shift"), roles.is_held("ctrl")
  key.alt, key.super = roles.is_held("alt"), roles.is_held("super")
  if dragging.key(key.role, focused) then return true end
  if reach.nearest(focused or modal and listener_in(modal), offer) then return true end
  if not is_repeat and (not is_text or key.role) and shortcuts.press(control) then return true end
  if focused and focused.alive and play_role(focused, control) then return true end
  if key.role == "back" and (focus.clear(true) or roots.on_back and roots.on_back()) then return true end
  return is_text or false
end

---@param control integer
---@return string?
local function stick_of(control) return (roles.names[control]:match("^pad:(%a+)_stick_")) end

---@param control integer
---@return boolean is_taken
function keys.press(control)
  -- A stick that is pushed a little askew would go two ways at once.
  if repeating and stick_of(control) and stick_of(control) == stick_of(repeating) then return true end
  local was_typing = is_typing(focus.settle())
  repeating, silenced = nil, not was_typing and control or nil
  local is_taken = deliver(control, false)
  if not is_taken then silenced = nil end
  if is_taken and not ONCE_ONLY[key.role] and (key.role or was_typing) then
    repeating, repeat_at = control, clock.unscaled_now + REPEAT_DELAY
  end
  return is_taken
end

---@param control integer
function keys.release(control)
  if control == repeating then repeating = nil end
  if control == silenced then silenced = nil end
  if control == pushing then push(nil) end
end

---Forgets the controls that are gone without a release.
function keys.lose()
  for _, control in pairs({ repeating, silenced, pushing }) do
    if not native.is_held(control) then keys.release(control) end
  end
end

---A stick that moves the focus must not steer the game on its way there.
---@param control integer
---@return boolean is_taken
function keys.tilt(control) return focus.settle() ~= nil and navigation.WAYS[roles.of(control)] ~= nil end

---@return boolean is_taken
function keys.text()
  if silenced then return true end
  local focused = focus.settle()
  if not focused or not handlers.of(focused).text then return false end
  return reactions.handle(focused, "text", native.text()) or is_typing(focused) or false
end

---Repeats the held control, if that is due.
function keys.tick()
  if not repeating or clock.unscaled_now + clock.ROUNDING < repeat_at then return end
  local control, focused = repeating, focus.settle()
  repeat_at = clock.unscaled_now + (is_typing(focused) and TYPING_INTERVAL or REPEAT_INTERVAL)
  repeating = focused and control
  if focused then deliver(control, true) end
end

return keys
