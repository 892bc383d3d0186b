-- How the player scrolls a view: by the wheel, a bar, a finger, the keys, or moving the focus.

local clock = require("core.clock")
local focus = require("ui.focus")
local frame = require("core.frame")
local handlers = require("ui.handlers")
local hover = require("ui.hover")
local layout = require("ui.layout")
local navigation = require("ui.navigation")
local scroll_view = require("ui.scroll_view")
local widget = require("ui.widget")

local scrolling = {}

---A notch of the wheel, or a press of a key, scrolls by this many times the font's size.
local STEP_LINES = 3
---A page is this share of the view.
local PAGE = 0.9
---What the focus keeps between itself and the edge of a view. A key does not scroll for less than is left then.
local MARGIN = 8
---How far beside a bar the mouse still takes it.
local BAR_REACH = 3
---A flung view keeps this share of its speed after a second, and stops below this many units a second.
local GLIDE_KEPT, SLOWEST = 0.05, 20
---A finger that has rested for this many seconds flings nothing.
local REST_SECONDS = 0.1
---A drag this near to an edge, as a share of the view, scrolls it by up to this many views a second.
local EDGE, EDGE_SPEED = 0.12, 1.5

---The views that have been flung, and their speeds.
---@type { view: neap.Widget, x: number, y: number }[]
local glides = {}

---Scrolls as far as it can by this much. Gives whether it moved.
---@param view neap.Widget
---@param dx number
---@param dy number
---@return boolean
function scrolling.by(view, dx, dy)
  local x, y, max_x, max_y = scroll_view.position(view)
  local to_x, to_y = math.max(math.min(x + dx, max_x), 0), math.max(math.min(y + dy, max_y), 0)
  if to_x ~= x then widget.write(view, "scroll_x", to_x) end
  if to_y ~= y and view.alive then widget.write(view, "scroll_y", to_y) end
  hover.stir()
  return to_x ~= x or to_y ~= y
end

---Screen units for each of the view's own, which a transition may be scaling.
---@param view neap.Widget
---@return number
local function scale_of(view)
  local width, drawn = layout.size(view), select(3, view:rect())
  return width > 0 and drawn > 0 and drawn / width or 1
end

---@param view neap.Widget
---@return boolean # Whether it was gliding.
local function halt(view)
  for index, glide in ipairs(glides) do
    if glide.view == view then return table.remove(glides, index) ~= nil end
  end
  return false
end

frame.add_once("timers", function()
  local dt = clock.unscaled_dt
  for index = #glides, 1, -1 do
    local glide = glides[index]
    glide.x, glide.y = glide.x * GLIDE_KEPT ^ dt, glide.y * GLIDE_KEPT ^ dt
    local is_fast = glide.view.alive and glide.x ^ 2 + glide.y ^ 2 >= SLOWEST ^ 2
    if not is_fast or dt > 0 and not scrolling.by(glide.view, glide.x * dt, glide.y * dt) then halt(glide.view) end
  end
end)

---@param view neap.Widget
---@param pointer Pointer
local function grip(view, pointer)
  widget.parts(view).grip =
    { x = pointer.x, y = pointer.y, at = clock.unscaled_now, speed_x = 0, speed_y = 0, way_x = 0, way_y = 0, span = 0 }
end

---Puts the thumb that the mouse holds where the mouse is.
---@param view neap.Widget
---@param pointer Pointer
---@param bar { is_vertical: boolean, hold: number }
local function drag_bar(view, pointer, bar)
  local x, y, _, _, travel = scroll_view.thumb(view, bar.is_vertical)
  if not x or travel <= 0 then return end
  local _, _, max_x, max_y = scroll_view.position(view)
  if bar.is_vertical then
    scrolling.by(view, 0, (pointer.y - bar.hold - y) / travel * max_y)
  else
    scrolling.by(view, (pointer.x - bar.hold - x) / travel * max_x, 0)
  end
end

---Takes hold of a bar, if the mouse is on it. Beside the thumb, that jumps to the mouse.
---@param view neap.Widget
---@param pointer Pointer
---@param is_vertical boolean
---@return boolean
local function grip_bar(view, pointer, is_vertical)
  local x, y, width, height = scroll_view.thumb(view, is_vertical)
  if not x then return false end
  local across, along, length = pointer.y - y, pointer.x - x, width
  if is_vertical then
    across, along, length = along, across, height
  end
  if across < -BAR_REACH then return false end
  local bar = { is_vertical = is_vertical, hold = along >= 0 and along <= length and along or length / 2 }
  widget.parts(view).grip = bar
  drag_bar(view, pointer, bar)
  return true
end

---@param view neap.Widget
---@param pointer Pointer
local function drag(view, pointer)
  local held = widget.parts(view).grip
  if not held then return end
  if held.hold then return drag_bar(view, pointer, held) end
  local scale, now = scale_of(view), clock.unscaled_now
  local dx, dy = (held.x - pointer.x) / scale, (held.y - pointer.y) / scale
  -- Several moves may come in one frame, and all of them make its speed.
  if now > held.at then
    held.way_x, held.way_y, held.span = 0, 0, now - held.at
  end
  held.x, held.y, held.at, held.way_x, held.way_y = pointer.x, pointer.y, now, held.way_x + dx, held.way_y + dy
  if held.span > 0 then
    held.speed_x, held.speed_y = held.way_x / held.span, held.way_y / held.span
  end
  scrolling.by(view, dx, dy)
end

---How far a view must scroll along one axis for something to show. The start of what is too long shows.
---@param low number
---@param length number
---@param view_low number
---@param view_length number
---@return number
local function shortfall(low, length, view_low, view_length)
  local margin = math.max(math.min(MARGIN, (view_length - length) / 2), 0)
  local before, beyond = low - margin - view_low, low + length + margin - view_low - view_length
  return before < 0 and before or math.max(math.min(beyond, before), 0)
end

---@param share number Where a drag is in a view, from 0 to 1.
---@return number
local function edge_push(share)
  local depth = math.max(share - 1 + EDGE, 0) - math.max(EDGE - share, 0)
  return depth / EDGE * EDGE_SPEED
end

---@param view neap.Widget
---@param key Key
---@return boolean
local function key_in(view, key)
  local focused, role = focus.settle(), key.role
  local way = navigation.WAYS[role]
  local _, height = layout.size(view)
  if role == "page_up" or role == "page_down" then
    local x, y = 0, 0
    if focused then
      x, y = focused:rect()
    end
    if not scrolling.by(view, 0, height * (role == "page_up" and -PAGE or PAGE)) then return false end
    if focused and focused ~= view then focus.move(navigation.nearest(navigation.stops(view), x, y)) end
    return true
  end
  if not role or not way or not focused then return false end
  if focused ~= view and focus.move(navigation.neighbour(focused, role, view)) then return true end
  -- Text before the first stop, or after the last, is to be read before the focus leaves.
  local x, y, max_x, max_y = scroll_view.position(view)
  local left = role == "up" and y or role == "down" and max_y - y or role == "left" and x or max_x - x
  local step = view.font_size * STEP_LINES
  return scrolling.by(view, way[1] * step, way[2] * step) and (focused == view or left > 2 * MARGIN)
end

---The handlers of a kind that `ui.scroll_view` has equipped.
---@return Handlers
function scrolling.handlers()
  ---@type Handlers
  local own = { drag = drag, key = key_in }

  function own.stands_in(view) return view.max_scroll_x > 0 or view.max_scroll_y > 0 end

  function own.intercept(view, pointer)
    local was_gliding = halt(view)
    if not pointer.is_touch then return grip_bar(view, pointer, true) or grip_bar(view, pointer, false) end
    if was_gliding then grip(view, pointer) end
    return was_gliding
  end

  function own.steal(view, pointer)
    local is_vertical = math.abs(pointer.y - pointer.start_y) >= math.abs(pointer.x - pointer.start_x)
    if (is_vertical and view.max_scroll_y or view.max_scroll_x) <= 0 then return false end
    grip(view, pointer)
    local held = widget.parts(view).grip
    held.x, held.y = pointer.start_x, pointer.start_y
    return true
  end

  function own.cancel(view) widget.parts(view).grip = nil end

  function own.release(view)
    local held = widget.parts(view).grip
    widget.parts(view).grip = nil
    if not held or held.hold or clock.unscaled_now - held.at > REST_SECONDS then return end
    halt(view)
    glides[#glides + 1] = { view = view, x = held.speed_x, y = held.speed_y }
  end

  function own.wheel(view, x, y)
    local step = view.font_size * STEP_LINES
    halt(view)
    if view.direction == "horizontal" and x == 0 then return scrolling.by(view, -y * step, 0) end
    return scrolling.by(view, x * step, -y * step)
  end

  function own.linger(view, pointer, dt)
    local x, y, width, height = view:rect()
    if width <= 0 or height <= 0 then return false end
    return scrolling.by(
      view,
      edge_push((pointer.x - x) / width) * width * dt,
      edge_push((pointer.y - y) / height) * height * dt
    )
  end

  function own.reveal(view, inner)
    local x, y, width, height = inner:rect()
    local left, top, view_width, view_height = view:rect()
    local scale = scale_of(view)
    halt(view)
    scrolling.by(view, shortfall(x, width, left, view_width) / scale, shortfall(y, height, top, view_height) / scale)
  end

  return own
end

handlers.define("scroll_view", scrolling.handlers())

return scrolling
