local components = require("core.components")
local failure = require("core.failure")
local names = require("scene.names")
local native = require("native.scene")
local outliving = require("loading.outliving")
local scenes = require("scene.scenes")
local slots = require("scene.slots")
local spawn = require("scene.spawn")
local tree = require("scene.tree")

---The tree of nodes. A scene is a subtree that is loaded and unloaded as a unit.
---@class neap.scene
local scene = {}

---Builds a node and its subtree, runs their `init` hooks, children first, and returns the node.
---Overrides merge key by key; lists replace, and components merge by type. Neither table is kept or changed.
---@param prefab neap.Prefab
---@param overrides? neap.Spec
---@param ... any Handed to the `init` of the top node's components.
---@return neap.Node
function scene.spawn(prefab, overrides, ...)
  local node, base, own_count = spawn.build(spawn.merge(prefab, overrides))
  spawn.give_to_ambient(node)
  failure.rethrow(spawn.start(nil, base, own_count, ...))
  return node
end

---The node or component with this unique name; nil if there is none.
---@param name string
---@return neap.Node|neap.Component|any # The `any` lets typed code use it as either.
function scene.find(name) return slots.named[name] end

---A new list of the nodes that have no parent, in tree order.
---@return neap.Node[]
function scene.roots() return (slots.children(0)) end

---Loops over the instances of a component type that exist now, oldest first, skipping those that end meanwhile.
---@generic C: neap.ComponentType
---@param component C A component type.
---@return fun(state: any): C
---@return any
function scene.each(component) return components.each(components.by_type[component]) end

---The number of nodes, or of the instances of a component type.
---@param component? neap.ComponentType
---@return integer
function scene.count(component)
  local kind = component and components.by_type[component]
  return kind and kind.count - kind.holes or native.count()
end

---@param title string
---@param parent neap.Node?
---@return integer
local function holder_of(title, parent)
  if parent and parent.scene ~= parent then failure.raise("neap.scene.%s: 'parent' must be a scene, or nil", title) end
  return parent and parent[0] or 0
end

---Spawns a scene beside those that are loaded: at the top of the tree, or under the scene that
---`parent` in the spec names. Destroying the node unloads it.
---@param prefab neap.Prefab
---@param overrides? neap.Spec
---@param ... any Handed to the `init` of the top node's components.
---@return neap.Node
function scene.load(prefab, overrides, ...)
  local spec = spawn.merge(prefab, overrides)
  holder_of("load", spec.parent)
  local held = outliving.held()
  local node, base, own_count = spawn.build(spec)
  scenes.list(node[0], "loaded")
  outliving.begin(node, prefab, held)
  spawn.give_to_ambient(node)
  failure.rethrow(spawn.start(nil, base, own_count, ...))
  return node
end

---The scene that `switch` would replace: the one that it last put there, or else the oldest one there.
---@param parent? neap.Node The scene to look under. The top of the tree by default.
---@return neap.Node?
function scene.current(parent) return (scenes.current(holder_of("current", parent))) end

---Loads a scene in place of the current one. The old scene gives up its names, the new one is built,
---the old one is unloaded, and then the new one's `init` hooks run. If building fails, the old one stays.
---@param prefab neap.Prefab
---@param overrides? neap.Spec
---@param ... any Handed to the `init` of the top node's components.
---@return neap.Node
function scene.switch(prefab, overrides, ...)
  local spec = spawn.merge(prefab, overrides)
  local outgoing = scenes.current(holder_of("switch", spec.parent))
  if outgoing then names.hold_subtree(outgoing[0], false) end
  local held = outliving.held()
  local ok, node, base, own_count = pcall(spawn.build, spec)
  if not ok then
    if outgoing then names.hold_subtree(outgoing[0], true) end
    error(node, 0)
  end
  scenes.list(node[0], "switched")
  outliving.begin(node, prefab, held)
  spawn.give_to_ambient(node)
  local first = outgoing and tree.destroy(outgoing[0], "unloaded")
  failure.rethrow(spawn.start(first, base, own_count, ...))
  return node
end

---@param how "load"|"switch"
---@param prefab neap.Prefab
---@param overrides? neap.Spec
---@param ... any
---@return neap.SceneLoad
local function in_background(how, prefab, overrides, ...)
  local parent = overrides and overrides.parent or type(prefab) == "table" and prefab.parent or nil
  holder_of(how .. "_async", parent)
  return (require("loading.scenes").start(how, parent or false, prefab, overrides, ...))
end

---Loads the scene's files in the background, and then does what `load` does, at the start of a later frame.
---@param prefab neap.Prefab
---@param overrides? neap.Spec
---@param ... any Handed to the `init` of the top node's components.
---@return neap.SceneLoad
function scene.load_async(prefab, overrides, ...) return (in_background("load", prefab, overrides, ...)) end

---Loads the scene's files in the background while the current one goes on, and then does what `switch` does, at the
---start of a later frame. A later switch of any kind under the same parent cancels it.
---@param prefab neap.Prefab
---@param overrides? neap.Spec
---@param ... any Handed to the `init` of the top node's components.
---@return neap.SceneLoad
function scene.switch_async(prefab, overrides, ...) return (in_background("switch", prefab, overrides, ...)) end

---Covers the screen, switches as `switch` does, and uncovers it. Awaiting the handle gives `true` and the new scene.
---A later transition or switch under the same parent cancels one that has not switched yet.
---@param prefab neap.Prefab
---@param options? neap.TransitionOptions
---@param ... any Handed to the `init` of the top node's components.
---@return neap.Transition
function scene.transition(prefab, options, ...)
  local spec = spawn.merge(prefab, options and options.overrides)
  local transition = require("scene.transition")(holder_of("transition", spec.parent), prefab, options or {}, ...)
  require("loading.scenes").prepare(transition, spec)
  return transition
end

return scene
