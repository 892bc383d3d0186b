---@meta _
-- Generated from Neap's source; edits here are lost.

---What every widget can be given. An observable in place of a value binds the property.
---@class neap.WidgetSpec: neap.Look
---@field id string|neap.Observable? What `find` knows it by.
---@field style string|neap.Observable? A style of the theme, laid over that of its kind.
---@field visible boolean|neap.Observable? A hidden widget takes no room.
---@field enabled boolean|neap.Observable? If false, it and all in it take no input.
---@field solid boolean|neap.Observable? Whether it stops the pointer. By default, if it has a background or reacts.
