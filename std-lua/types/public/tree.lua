---@meta _
-- Generated from Neap's source; edits here are lost.

---One agent's run of a behaviour tree. Ending it halts its running actions.
---@class neap.Tree: neap.Handle
---@field status neap.TreeStatus|"halted" Of its last tick; at first "running". "halted" if ended while running.
---@field board table The blackboard.
