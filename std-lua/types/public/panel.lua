---@meta _
-- Generated from Neap's source; edits here are lost.

---A panel, or the definition that `neap.ui.panel` gives. It is an open table for your own fields, a scope, and a
---handle: awaiting it gives `true` and what it was closed with, or `nil, "cancelled"`.
---@class neap.Panel: neap.Scope, neap.Handle
---@field name string
---@field data any What it was last given.
---@field root neap.Widget What `build` returned.
---@field group string
---@field parent neap.Panel? The panel that it is a child of.
---@field state "open"|"hidden"|"closed"|"destroyed"
---@field init (fun(self: self, data: any))? Runs once, when it is created.
---@field build (fun(self: self, data: any): neap.Widget)? Makes its widgets. Runs after `init`, and after an edit.
---@field opened (fun(self: self, data: any))? Runs each time that it opens.
---@field received (fun(self: self, data: any))? Takes new data. Without it, new data builds the panel again.
---@field hidden (fun(self: self))? Runs when it is hidden.
---@field shown (fun(self: self))? Runs when it is no longer hidden.
---@field update (fun(self: self, dt: number))? Runs in each frame in which it is shown.
---@field back (fun(self: self))? Runs when the player goes back, in place of closing it.
---@field closed (fun(self: self, ...: any))? Runs each time that it closes, with its result.
---@field reloaded (fun(self: self))? Runs after each reload of the scripts.
---@field destroyed (fun(self: self, reason: neap.Reason))? Runs once, after all that it owns has ended.
---@field [string] any
local Panel = {}

---Opens a child, which closes with this panel. Otherwise as `neap.ui.open`.
---@param name string
---@param data any? The child's data.
---@param options neap.OpenOptions?
---@return neap.Panel
function Panel:open(name, data, options) end

---Closes it and its children. A task that awaits it gets `true, ...`.
---@param ... any
function Panel:close(...) end

---Hides it and its children until `show`.
function Panel:hide() end

---Takes back `hide`. It stays hidden for as long as another panel hides it.
function Panel:show() end

---Gives it new data, unless it is closed.
---@param data any
function Panel:send(data) end

---Its widget with this id; nil if there is none.
---@param id string
---@return neap.Widget
function Panel:find(id) end

---Closes it, and destroys it at once even if it is cached.
function Panel:destroy() end
