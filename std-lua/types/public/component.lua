---@meta _
-- Generated from Neap's source; edits here are lost.

---A type of component, which `neap.component` makes, or an instance of one. Call a type, as in
---`Bat({ speed = 120 }, { mount = "logic" })`, to override its defaults in a spec or in `node:add`.
---@class neap.Component: neap.Behaviour
---@field node neap.Node The node that the instance is on.
---@overload fun(overrides?: table<string, any>, options?: neap.ComponentOptions): neap.Component
