---@meta _
-- Generated from Neap's source; edits here are lost.

---The game's window. A run that has none keeps these fields all the same, starting from game.toml.
---@class neap.window
---@field title string One line of text. It can be set.
---@field fullscreen boolean Whether the window fills the display. It can be set.
---@field width integer In logical pixels. To lay out a game, use `neap.screen.size`.
---@field height integer In logical pixels.
---@field dpi_scale number Physical pixels per logical pixel.
---@field focused boolean Whether the window has the keyboard.
neap.window = {}
