-- The mouse and the fingers.
--
-- A press is captured by the innermost widget that reacts to it, which then gets its moves and its release. When it
-- first strays from where it landed, a scroll view may take a finger away, or it may pick up what it is on.

local clock = require("core.clock")
local dragging = require("ui.dragging")
local focus = require("ui.focus")
local handlers = require("ui.handlers")
local native = require("native.gate")
local reach = require("ui.reach")
local reactions = require("ui.reactions")
local roles = require("ui.roles")
local roots = require("ui.roots")
local screen = require("native.screen").public
local widget = require("ui.widget")

local pointers = {}

---How far the mouse and a finger may stray and still click, as shares of the screen's shorter side.
local MOUSE_SLOP, TOUCH_SLOP = 0.008, 0.016
local DOUBLE_CLICK_SECONDS = 0.4
---A finger that has rested for so long picks up what it is on, and does not scroll.
local HOLD_SECONDS = 0.35

---@class Pointer
---@field origin? neap.Widget What it was pressed on. Nil while the UI has no press of it.
---@field captor? neap.Widget
---@field pressed_at number
---@field has_strayed boolean
---@field has_shown_tip? boolean A finger that has asked for a tooltip does not click.

---The mouse at 0, and each finger at its number.
---@type table<integer, Pointer>
local all = {}
---The ones that are pressed on the UI.
---@type Pointer[]
pointers.held = {}
---The latest press of any.
local last = { x = 0, y = 0, at = -math.huge, clicks = 0 }

---@param number integer
---@return Pointer
local function pointer_of(number)
  all[number] = all[number] or { is_touch = number > 0 }
  return all[number]
end

---@param pointer Pointer
---@param x number
---@param y number
---@return boolean
local function is_near(pointer, x, y)
  local slop = math.min(screen.size()) * (pointer.is_touch and TOUCH_SLOP or MOUSE_SLOP)
  return (pointer.x - x) ^ 2 + (pointer.y - y) ^ 2 <= slop ^ 2
end

---@param self neap.Widget
---@return boolean
local function follows(self) return (self.on_press or self.on_move or self.on_release) ~= nil end

---@param self neap.Widget
---@param pointer Pointer
---@return boolean
local function intercepts(self, pointer)
  local is_enabled = widget.is_enabled(self)
  return is_enabled and reactions.handle(self, "intercept", pointer)
end

---@param self neap.Widget
---@param pointer Pointer
---@return boolean
local function captures(self, pointer)
  if not widget.is_enabled(self) then return reactions.is_clickable(self) or handlers.of(self).press ~= nil end
  if reactions.handle(self, "press", pointer) then return true end
  return self.alive and (reactions.is_clickable(self) or follows(self) or dragging.is_source(self))
end

---@param self neap.Widget
---@param pointer Pointer
---@return boolean
local function steals(self, pointer) return widget.is_enabled(self) and reactions.handle(self, "steal", pointer) end

---Takes a pointer from its captor, if it has one, and gives that.
---@param pointer Pointer
---@return neap.Widget?
local function free(pointer)
  local captor = pointer.captor
  pointer.captor = nil
  if not captor or not captor.alive then return nil end
  widget.set_state(captor, "pressed", false)
  return captor
end

---@param pointer Pointer
local function cancel(pointer)
  local captor = free(pointer)
  if not captor then return end
  reactions.handle(captor, "cancel")
  reactions.call(captor, "on_release", pointer.x, pointer.y)
end

---Takes a pointer off the list of those that are held.
---@param pointer Pointer
local function lift(pointer)
  pointer.origin = nil
  for index = #pointers.held, 1, -1 do
    if pointers.held[index] == pointer then table.remove(pointers.held, index) end
  end
end

---Ends a press without a click.
---@param number integer
function pointers.cancel(number)
  local pointer = pointer_of(number)
  lift(pointer)
  dragging.abandon(pointer)
  cancel(pointer)
end

---@param number integer
---@param x number?
---@param y number?
---@return boolean is_taken
function pointers.press(number, x, y)
  pointers.cancel(number)
  local pointer, hit = pointer_of(number), x and y and roots.hit(x, y) or nil
  if not hit or not x or not y then
    focus.click(nil)
    return false
  end
  pointer.x, pointer.y, pointer.start_x, pointer.start_y = x, y, x, y
  pointer.origin, pointer.has_strayed, pointer.has_shown_tip = hit, false, false
  pointer.pressed_at, pointer.shift = clock.unscaled_now, roles.is_held("shift")
  local is_again = clock.unscaled_now - last.at <= DOUBLE_CLICK_SECONDS and is_near(pointer, last.x, last.y)
  pointer.clicks = is_again and last.clicks + 1 or 1
  last.x, last.y, last.at, last.clicks = x, y, clock.unscaled_now, pointer.clicks
  table.insert(pointers.held, pointer)
  dragging.abandon(nil)

  local captor = reach.nearest(hit, intercepts, pointer)
  if not captor then focus.click(hit) end
  captor = captor or reach.nearest(hit, captures, pointer)
  if not captor or not captor.alive then return true end
  if not widget.is_enabled(captor) then
    reactions.announce("widget_refused", captor)
    return true
  end
  pointer.captor = captor
  widget.set_state(captor, "pressed", true)
  reactions.call(captor, "on_press", x, y)
  return true
end

---Decides what a pointer that has just left its place is for.
---@param pointer Pointer
local function stray(pointer)
  local captor, origin = pointer.captor, pointer.origin
  if captor and captor.alive and (follows(captor) or reactions.handle(captor, "keeps_drag", pointer)) then return end
  local is_its_own = captor and captor.alive and handlers.of(captor).drag
  local source = not is_its_own and reach.nearest(origin, dragging.is_source) or nil
  local has_rested = source and clock.unscaled_now - pointer.pressed_at >= HOLD_SECONDS
  local thief = pointer.is_touch and not has_rested and reach.nearest(origin, steals, pointer) or nil
  if not thief and not source or thief and thief == captor then return end
  cancel(pointer)
  pointer.captor = thief
  if source and not thief then dragging.pick_up(source, pointer) end
end

---@param pointer Pointer
---@return boolean
local function is_inside(pointer) return reach.contains(pointer.captor, (roots.hit(pointer.x, pointer.y))) end

---@param number integer
---@param x number
---@param y number
---@return boolean is_taken
function pointers.move(number, x, y)
  local pointer = pointer_of(number)
  if not pointer.origin then return false end
  pointer.x, pointer.y = x, y
  if not pointer.has_strayed and not is_near(pointer, pointer.start_x, pointer.start_y) then
    pointer.has_strayed = true
    stray(pointer)
  end
  local captor = pointer.captor
  if not captor or not captor.alive then return true end
  if not handlers.of(captor).drag and not follows(captor) then
    widget.set_state(captor, "pressed", is_inside(pointer))
  end
  reactions.handle(captor, "drag", pointer)
  reactions.call(captor, "on_move", x, y)
  return true
end

---@param number integer
function pointers.release(number)
  local pointer = pointer_of(number)
  if not pointer.origin then return end
  if pointer.has_shown_tip and not pointer.has_strayed then return pointers.cancel(number) end
  lift(pointer)
  dragging.let_go(pointer)
  if pointer.captor and not reach.is_reachable(pointer.captor) then cancel(pointer) end
  local has_hit = pointer.captor ~= nil and is_inside(pointer)
  local captor = free(pointer)
  if not captor then return end
  reactions.handle(captor, "release", pointer, has_hit)
  reactions.call(captor, "on_release", pointer.x, pointer.y)
  if has_hit and captor.alive and reactions.is_clickable(captor) then reactions.activate(captor) end
end

---@return neap.Widget?
local function under_mouse()
  local x, y = native.pointer()
  return x and y and roots.hit(x, y) or nil
end

---@param self neap.Widget
---@param control string
---@return boolean
local function takes_button(self, control)
  return widget.is_enabled(self) and reactions.call(self, "on_input", control) == true
end

---A press of any button of the mouse but the left.
---@param control string
---@return boolean is_taken
function pointers.other_button(control)
  local hit = under_mouse()
  reach.nearest(hit, takes_button, control)
  return hit ~= nil
end

---@param x number Notches to the right.
---@param y number Notches up.
---@return boolean is_taken
function pointers.wheel(x, y)
  local hit = under_mouse()
  if roles.is_held("shift") and x == 0 then
    x, y = -y, 0
  end
  local self = hit
  while self and not (widget.is_enabled(self) and reactions.handle(self, "wheel", x, y)) do
    self = reach.parent_of(self)
  end
  return hit ~= nil
end

---Ends every press.
function pointers.lose()
  for number in pairs(all) do
    pointers.cancel(number)
  end
end

---Takes pointers from captors that input no longer reaches.
function pointers.tick()
  for _, pointer in ipairs(pointers.held) do
    if pointer.captor and not reach.is_reachable(pointer.captor) then cancel(pointer) end
  end
end

return pointers
