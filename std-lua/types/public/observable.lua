---@meta _
-- Generated from Neap's source; edits here are lost.

---A value that can be watched.
---@class neap.Observable
---@field value any Setting it to something else calls the watchers at once. A derived one cannot be set.
local Observable = {}

---Calls `callback` with the value now, and after each change with the new value and the one that it got last.
---@param owner neap.Owner? The watcher ends with it.
---@param callback fun(value: any, old: any)
---@return neap.Handle
function Observable:watch(owner, callback) end
