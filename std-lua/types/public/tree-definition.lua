---@meta _
-- Generated from Neap's source; edits here are lost.

---A kind of behaviour tree. Any number of agents can run one.
---@class neap.TreeDefinition
---@field name string For a tree that was loaded, its path.
local TreeDefinition = {}

---Starts an agent. It ticks once a frame, after every `update` and every machine, and starts over when it has finished.
---@param owner neap.Owner? The agent ends with it, and runs on its clock.
---@param board table? The blackboard, which is never copied. A new table by default.
---@return neap.Tree
function TreeDefinition:start(owner, board) end
