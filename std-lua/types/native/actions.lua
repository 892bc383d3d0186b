---@meta native.actions
-- Generated from Neap's source; edits here are lost.

---@class native.actions
local native = {}

---Binds an action for a top-level statement, or for play as statement 0. The keys are those of a file.
---@param statement integer
---@param action string
---@param keys string[]
---@param values table
---@return boolean?
---@return string?
function native.bind(statement, action, keys, values) end

---Binds the actions of a file.
---@param statement integer
---@param path string
---@return boolean?
---@return string?
function native.load(statement, path) end

---Takes back what a statement has bound and loaded.
---@param statement integer
function native.withdraw(statement) end

---The names of the bound actions.
---@return string[]
function native.names() end

---Whether some action is bound in this context.
---@param name string
---@return boolean?
---@return string?
function native.check_context(name) end

---Replaces the stack of contexts, from the bottom up.
---@param names string[]
---@param exclusives boolean[]
function native.set_contexts(names, exclusives) end

---The controls of an action, or of one of its directions.
---@param action string
---@param direction string?
---@return string[]?
---@return string?
function native.controls(action, direction) end

---Stores these as the player's choice.
---@param action string
---@param direction string?
---@param list string[]
---@return boolean?
---@return string?
function native.choose(action, direction, list) end

---Stores a control as the player's choice, in place of those of its sort of device.
---@param action string
---@param direction string?
---@param control string
---@return boolean?
---@return string?
function native.substitute(action, direction, control) end

---Forgets the player's choices for an action, or for all.
---@param action string?
---@return boolean?
---@return string?
function native.reset(action) end

---Waits for a press.
---@param kind string?
---@param player integer?
---@param cancel string[]
---@return boolean?
---@return string?
function native.listen(kind, player, cancel) end

---Stops waiting.
function native.stop_listening() end

---The press that was waited for, once it has come.
---@return string?
function native.take_heard() end

return native
