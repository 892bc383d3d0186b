-- Hands the frame's input to the widgets, event by event, before the game sees any of it.
--
-- `host/core/src/input/gate.rs` offers each event, and applies it unless it is taken. `ui/handlers.lua` says how a kind
-- of widget takes part. Under a modal root everything is taken.

local arrivals = require("core.arrivals")
local clock = require("core.clock")
local dragging = require("ui.dragging")
local failure = require("core.failure")
local hover = require("ui.hover")
local keys = require("ui.keys")
local layout = require("ui.layout")
local native = require("native.gate")
local pointers = require("ui.pointers")
local reach = require("ui.reach")
local roles = require("ui.roles")
local shortcuts = require("ui.shortcuts")
local tooltips = require("ui.tooltips")

local MOUSE = 0

---@param control integer
---@return boolean
local function press(control)
  local name = roles.names[control]
  if name == "mouse:left" then
    hover.stir("mouse")
    return (pointers.press(MOUSE, native.pointer()))
  end
  if name:find("^mouse:") then return pointers.other_button(name) or shortcuts.press(control) end
  local is_taken = keys.press(control)
  if is_taken or name:find("^pad:") then hover.stir("keys") end
  return is_taken
end

---What to do with each kind of offer, in the order of the host's `Offer`. Each gives whether it takes the event.
---@type (fun(subject: integer, x: number, y: number): boolean?)[]
local TAKERS = {
  press,
  function(control)
    if roles.names[control] == "mouse:left" then return pointers.release(MOUSE) end
    keys.release(control)
    return keys.tilt(control)
  end,
  keys.tilt,
  function(_, x, y)
    hover.stir("mouse")
    return x ~= nil and pointers.move(MOUSE, x, y)
  end,
  function(_, x, y)
    hover.stir("mouse")
    return (pointers.wheel(x, y))
  end,
  keys.text,
  function(finger, x, y)
    hover.stir("touch")
    return (pointers.press(finger, x, y))
  end,
  pointers.move,
  pointers.release,
  pointers.cancel,
  function()
    keys.lose()
    pointers.lose()
  end,
}

local was_modal, is_taken, ticked_in = false, false, -1

---Takes what the game holds when a modal root comes, or its hero would walk on behind the menu.
---@return boolean
local function follow_modal()
  local is_modal = reach.modal() ~= nil
  if is_modal and not was_modal then native.seize() end
  was_modal = is_modal
  return is_modal
end

---@param kind integer
---@param subject integer
---@param x number
---@param y number
local function offer(kind, subject, x, y)
  layout.settle()
  is_taken = TAKERS[kind](subject, x, y) or false
end

local function tick()
  keys.tick()
  pointers.tick()
  dragging.tick()
  hover.tick()
  tooltips.tick()
end

function arrivals.gatekeeper()
  while true do
    local is_modal = follow_modal()
    local kind, subject, x, y = native.next_offer()
    if kind == 0 then break end
    -- An event whose callback fails was meant for the UI.
    is_taken = true
    local problem = failure.attempt(nil, nil, offer, kind, subject, x, y)
    native.answer(is_taken or is_modal)
    failure.rethrow(problem)
  end
  if ticked_in == clock.frame then return end
  ticked_in = clock.frame
  tick()
end

native.watch()

return true
