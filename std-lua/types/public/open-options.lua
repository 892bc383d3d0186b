---@meta _
-- Generated from Neap's source; edits here are lost.

---How a panel is opened. A definition gives the defaults, and `open` can override them.
---@class neap.OpenOptions
---@field group string? Panels of different groups do not hide, close or replace each other. Its parent's, or "main".
---@field hides neap.PanelReach|false? What it hides for as long as it is open.
---@field closes neap.PanelReach|false? What it closes as it opens.
---@field transition neap.PanelTransition? How it comes, and how it goes. "none" by default.
---@field close_transition neap.PanelTransition? How it goes, if that is different.
