---@meta _
-- Generated from Neap's source; edits here are lost.

---The engine's one global.
---@class neap
---@field args string[] What followed `--` on the command line.
---@field version string The engine's version, such as "1.2.0".
neap = {}

---Defines a type of component. Give it hooks and methods, and list it in a spec's `components`.
---Each instance starts from `defaults`: plain tables are copied, and anything with a metatable is shared.
---@param name string Unique among component types.
---@param defaults table<string, any>?
---@param options neap.BehaviourOptions?
---@return neap.Component
function neap.component(name, defaults, options) end

---Declares a manager, and returns it. It starts once main.lua has run or, if declared later, before the next frame.
---@param name string Unique among managers.
---@param defaults table<string, any>?
---@param options neap.ManagerOptions?
---@return neap.Manager
function neap.manager(name, defaults, options) end

---The data of a manager or a component, by name: its defaults and your own fields, as they are now.
---Hooks, a manager's methods and `node` are left out. The table is new; the values are not copies.
---@param instance table
---@return table<string, any>
function neap.fields(instance) end

---A value as text for people to read. Keys are sorted, and a table inside itself shows as `<cycle>`.
---@param value any
---@param options neap.InspectOptions?
---@return string
function neap.inspect(value, options) end

---Ends the game after this frame, and runs the `destroyed` hooks.
---@param status integer? The exit status, from 0 to 255. 0 by default.
function neap.quit(status) end

---@class neap.BehaviourOptions
---@field priority number? Higher goes first. 0 by default.
---@field interval neap.NonNegative? Seconds between two calls of `update`, whose `dt` is then the time since the last.

---@class neap.InspectOptions
---@field depth neap.Count? Tables that are nested deeper show as `{...}`. 8 by default, and at most 100.
---@field items neap.Count? The most entries that are shown in all. 1,000 by default.

---@class neap.ManagerOptions: neap.BehaviourOptions
---@field lazy boolean? Starts only when `neap.managers.get` first asks for it.
