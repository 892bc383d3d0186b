---@meta _
-- Generated from Neap's source; edits here are lost.

---The shapes of the cursor, named as in CSS. "none" hides it.
---@alias neap.Cursor "default"|"none"|"pointer"|"text"|"crosshair"|"move"|"grab"|"grabbing"|"not_allowed"|"wait"|"progress"|"help"|"ew_resize"|"ns_resize"|"nesw_resize"|"nwse_resize"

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
neap.window = {}
