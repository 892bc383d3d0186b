---@meta _
-- Generated from Neap's source; edits here are lost.

---Why something ended: its node was destroyed, it was removed from its node, its scene was unloaded,
---the manager was released, an edit took it away, or the game is ending.
---@alias neap.Reason "destroyed"|"removed"|"unloaded"|"released"|"reloaded"|"quit"

---A manager or a component: an open table for your own fields, with hooks that the engine calls.
---@class neap.Behaviour: neap.Scope
---@field enabled boolean False stops the update and draw hooks. Timers and events go on.
---@field init (fun(self: self, ...: any))? Runs once, when it starts.
---@field fixed_update (fun(self: self, dt: number))? Runs in each fixed step.
---@field update (fun(self: self, dt: number))? Runs in each frame.
---@field late_update (fun(self: self, dt: number))? Runs in each frame, after every `update`.
---@field draw (fun(self: self))? Draws with `neap.draw`.
---@field reloaded (fun(self: self))? Runs after each reload of the scripts.
---@field destroyed (fun(self: self, reason: neap.Reason))? Runs once, after all that it owns has ended.
---@field [string] any
