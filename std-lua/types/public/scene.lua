---@meta _
-- Generated from Neap's source; edits here are lost.

---Draws a transition's cover with `neap.draw`, in screen space. `cover` goes from 0 to 1 and, once the scene has
---been switched and `is_opening` is true, back.
---@alias neap.TransitionEffect fun(cover: number, is_opening: boolean)

---@class neap.TransitionOptions
---@field effect "fade"|"iris"|"wipe_left"|"wipe_right"|"wipe_up"|"wipe_down"|neap.TransitionEffect? "fade" by default.
---@field duration neap.NonNegative? Seconds to close and open, whatever the time scale is. 0.6 by default.
---@field color neap.Color? Black by default.
---@field overrides neap.Spec? Laid over the prefab.

---The tree of nodes. A scene is a subtree that is loaded and unloaded as a unit.
---@class neap.scene
neap.scene = {}

---Builds a node and its subtree, runs their `init` hooks, children first, and returns the node.
---Overrides merge key by key; lists replace, and components merge by type. Neither table is kept or changed.
---@param prefab neap.Prefab
---@param overrides neap.Spec?
---@param ... any Handed to the `init` of the top node's components.
---@return neap.Node
function neap.scene.spawn(prefab, overrides, ...) end

---The node or component with this unique name; nil if there is none.
---@param name string
---@return neap.Node|neap.Component|any # The `any` lets typed code use it as either.
function neap.scene.find(name) end

---A new list of the nodes that have no parent, in tree order.
---@return neap.Node[]
function neap.scene.roots() end

---Loops over the instances of a component type that exist now, oldest first, skipping those that end meanwhile.
---@generic C: neap.ComponentType
---@param component C A component type.
---@return fun(state: any): C
---@return any
function neap.scene.each(component) end

---The number of nodes, or of the instances of a component type.
---@param component neap.ComponentType?
---@return integer
function neap.scene.count(component) end

---Spawns a scene beside those that are loaded: at the top of the tree, or under the scene that
---`parent` in the spec names. Destroying the node unloads it.
---@param prefab neap.Prefab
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
---@param prefab neap.Prefab
---@param overrides neap.Spec?
---@param ... any Handed to the `init` of the top node's components.
---@return neap.Node
function neap.scene.switch(prefab, overrides, ...) end

---Loads the scene's files in the background, and then does what `load` does, at the start of a later frame.
---@param prefab neap.Prefab
---@param overrides neap.Spec?
---@param ... any Handed to the `init` of the top node's components.
---@return neap.SceneLoad
function neap.scene.load_async(prefab, overrides, ...) end

---Loads the scene's files in the background while the current one goes on, and then does what `switch` does, at the
---start of a later frame. A later switch of any kind under the same parent cancels it.
---@param prefab neap.Prefab
---@param overrides neap.Spec?
---@param ... any Handed to the `init` of the top node's components.
---@return neap.SceneLoad
function neap.scene.switch_async(prefab, overrides, ...) end

---Covers the screen, switches as `switch` does, and uncovers it. Awaiting the handle gives `true` and the new scene.
---A later transition or switch under the same parent cancels one that has not switched yet.
---@param prefab neap.Prefab
---@param options neap.TransitionOptions?
---@param ... any Handed to the `init` of the top node's components.
---@return neap.Transition
function neap.scene.transition(prefab, options, ...) end
