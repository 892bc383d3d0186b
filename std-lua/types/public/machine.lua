---@meta _
-- Generated from Neap's source; edits here are lost.

---A running state machine. Ending it exits its states.
---@class neap.Machine: neap.Handle
---@field state string The innermost active state; the last one, once the machine has ended.
---@field previous string? The state before that.
---@field time_in_state number Seconds since the last transition, on the machine's clock.
---@field board table The blackboard.
---@field log boolean Whether transitions are logged. It can be set.
local Machine = {}

---Goes to a state, and hands `...` to each `enter`. From inside the machine's own callbacks this happens when the
---callback returns, and else at once. Going to an active state enters it again.
---@param state string
---@param ... any
---@return boolean # False if it is not allowed, or the machine has ended.
function Machine:go(state, ...) end

---Whether `state` is active: the innermost state, or one around it.
---@param state string
---@return boolean
function Machine:is_in(state) end

---Calls `callback` after each transition, until the machine or the handle ends.
---@param callback fun(to: string, from: string)
---@return neap.Handle
function Machine:on_change(callback) end
