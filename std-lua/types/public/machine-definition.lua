---@meta _
-- Generated from Neap's source; edits here are lost.

---A kind of state machine. Any number of machines can run from one.
---@class neap.MachineDefinition
---@field name string
local MachineDefinition = {}

---Starts a machine, and enters its initial state before returning.
---@param owner neap.Owner? The machine ends with it, and runs on its clock.
---@param board table? The blackboard, which is never copied. A new table by default.
---@param options neap.MachineOptions?
---@return neap.Machine
function MachineDefinition:start(owner, board, options) end

---@class neap.MachineOptions
---@field initial string? Starts in this state, as when a saved game is resumed.
---@field log boolean? Logs each transition and refusal, at the level "debug" with the tag "fsm".
