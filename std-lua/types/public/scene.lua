---@meta _
-- Generated from Neap's source; edits here are lost.

---The tree of nodes. A scene is a subtree that is loaded and unloaded as a unit.
---@class neap.scene
neap.scene = {}

---Builds a node and its subtree, runs their `init` hooks, children first, and returns the node.
---Overrides merge key by key; lists replace, and components merge by type. Neither table is kept or changed.
---@param prefab neap.Spec
---@param overrides neap.Spec?
---@param ... any Handed to the `init` of the top node's components.
---@return neap.Node
function neap.scene.spawn(prefab, overrides, ...) end

---The node or component with this unique name; nil if there is none.
---@param name string
---@return neap.Node|neap.Component|nil
function neap.scene.find(name) end

---Loops over the instances of a component type that exist now, oldest first, skipping those that end meanwhile.
---@param component neap.ComponentType
---@return fun(state: any): neap.Component
---@return any
function neap.scene.each(component) end

---The number of nodes, or of the instances of a component type.
---@param component neap.ComponentType?
---@return integer
function neap.scene.count(component) end

---Spawns a scene beside those that are loaded: at the top of the tree, or under the scene that
---`parent` in the spec names. Destroying the node unloads it.
---@param prefab neap.Spec
---@param overrides neap.Spec?
---@param ... any Handed to the `init` of the top node's components.
---@return neap.Node
function neap.scene.load(prefab, overrides, ...) end

---The scene that `switch` would replace: the one that it last put there, or else the oldest one there.
---@param parent neap.Node? The scene to look under. The top of the tree by default.
---@return neap.Node?
function neap.scene.current(parent) end

---Loads a scene in place of the current one. The old scene gives up its names, the new one is built,
---the old one is unloaded, and then the new one's `init` hooks run. If building fails, the old one stays.
---@param prefab neap.Spec
---@param overrides neap.Spec?
---@param ... any Handed to the `init` of the top node's components.
---@return neap.Node
function neap.scene.switch(prefab, overrides, ...) end
