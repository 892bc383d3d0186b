---@meta _
-- Generated from Neap's source; edits here are lost.

---A scene whose files are loading in the background. Awaiting it gives `true` and the scene, or nil and why not.
---@class neap.SceneLoad: neap.Handle
---@field progress number From 0 to 1. It never goes back.
---@field scene neap.Node? Once it is done.
---@field error string? Why it failed.
