---@meta _
-- Generated from Neap's source; edits here are lost.

---Assets that are loading in the background. Awaiting it gives `true` and the asset, or a list for a list of paths; or
---nil and why not. A scope that owns it cancels it, or holds the assets once they are there.
---@class neap.Load: neap.Handle
---@field progress number From 0 to 1. It never goes back.
---@field asset neap.Asset? Once it is done, if one path was given.
---@field assets neap.Asset[]? Once it is done, in the order of the paths.
---@field error string? Why it failed.
