local check = require("core.check")
local failure = require("core.failure")
local frame = require("native.frame")
local native = require("native.window")
local strict = require("core.strict")

---The game's window. A run that has none keeps these fields all the same, starting from game.toml.
---@class neap.window
---@field title string One line of text. It can be set.
---@field fullscreen boolean Whether the window fills the display. It can be set.
---@field width integer In logical pixels. To lay out a game, use `neap.screen.size`.
---@field height integer In logical pixels.
---@field dpi_scale number Physical pixels per logical pixel.
---@field focused boolean Whether the window has the keyboard.
local window = {}

local checkers = check.fields("neap.window", "neap.window")

local getters = {
  title = native.title,
  fullscreen = native.fullscreen,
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

function setters.fullscreen(_, fullscreen)
  checkers.fullscreen(fullscreen)
  native.set_fullscreen(fullscreen)
end

return setmetatable(window, strict.class("neap.window", {}, getters, setters))
