local check = require("core.check")
local failure = require("core.failure")
local frame = require("native.frame")
local native = require("native.window")
local strict = require("core.strict")

-- luacheck: push ignore 631

---The shapes of the cursor, named as in CSS. "none" hides it.
---@alias neap.Cursor "default"|"none"|"pointer"|"text"|"crosshair"|"move"|"grab"|"grabbing"|"not_allowed"|"wait"|"progress"|"help"|"ew_resize"|"ns_resize"|"nesw_resize"|"nwse_resize"

-- luacheck: pop

---The game's window. A run that has none keeps these fields all the same, starting from game.toml.
---@class neap.window
---@field title string One line of text. It can be set.
---@field fullscreen boolean Whether the window fills the display. It can be set.
---@field cursor neap.Cursor Its shape over the window. It can be set.
---@field mouse_captured boolean Hides and holds the cursor while the window has the focus. It can be set.
---@field ime boolean Lets the system's input method compose text, for a text field. It can be set.
---@field width integer In logical pixels. To lay out a game, use `neap.screen.size`.
---@field height integer In logical pixels.
---@field dpi_scale number Physical pixels per logical pixel.
---@field focused boolean Whether the window has the keyboard.
local window = {}

local checkers = check.fields("neap.window", "neap.window")

local getters = {
  title = native.title,
  fullscreen = native.fullscreen,
  cursor = native.cursor,
  mouse_captured = native.mouse_captured,
  ime = native.ime,
  width = function() return (select(2, frame.window())) end,
  height = function() return (select(3, frame.window())) end,
  dpi_scale = native.dpi_scale,
  focused = function() return (frame.window()) end,
}

local setters = {}

function setters.title(_, title)
  checkers.title(title)
  local problem = native.set_title(title)
  if problem then failure.raise("neap.window: 'title' %s", problem) end
end

for _, field in ipairs({ "fullscreen", "cursor", "mouse_captured", "ime" }) do
  setters[field] = function(_, value)
    checkers[field](value)
    native["set_" .. field](value)
  end
end

return setmetatable(window, strict.class("neap.window", {}, getters, setters))
