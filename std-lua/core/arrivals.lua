-- The first step of a frame: it lets the outside world in, and tells the game what the window and the player did.

local clock = require("core.clock")
local events = require("core.events")
local native = require("native.frame")
local strict = require("core.strict")

local has_new_focus, is_asked_to_quit, will_quit = false, false, false
---The size that the game knows of.
local _, known_width, known_height = native.window()

---The player's wish to close the window, which the `quit_requested` event hands to its listeners.
---@class neap.QuitRequest
local QuitRequest = {}
local class = strict.class("a quit request", QuitRequest, {})

---Keeps the game running, for instance to ask about unsaved progress.
---@param self table
function QuitRequest:cancel() will_quit = false end -- luacheck: ignore self

---@class Arrivals: Step
---@field gatekeeper? fun() Goes through the frame's input before the game sees it, and goes on after a failure.
local arrivals = {}

function arrivals.begin()
  has_new_focus, is_asked_to_quit = native.begin()
  clock.read()
end

function arrivals.run()
  local is_focused, width, height = native.window()
  if has_new_focus then
    has_new_focus = false
    events.emit(events.game, "focus", is_focused)
  end
  if width ~= known_width or height ~= known_height then
    known_width, known_height = width, height
    events.emit(events.game, "resize", width, height)
  end
  if arrivals.gatekeeper then arrivals.gatekeeper() end
  if native.has_input_notices() then require("input.notices")() end
  if is_asked_to_quit then
    is_asked_to_quit, will_quit = false, true
    events.emit(events.game, "quit_requested", setmetatable({}, class))
  end
  if will_quit then native.quit(0) end
end

return arrivals
