---@meta _
-- Generated from Neap's source; edits here are lost.

---A switch of scenes that takes time. Cancelling it takes the cover away, and leaves whichever scene is there.
---@class neap.Transition: neap.Handle
---@field scene neap.Node? The new scene, once it has been switched to.
