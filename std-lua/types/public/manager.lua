---@meta _
-- Generated from Neap's source; edits here are lost.

---A named singleton, which `neap.manager` makes.
---@class neap.Manager: neap.Behaviour
