-- The methods of a node.

local behaviour = require("core.behaviour")
local components = require("core.components")
local events = require("core.events")
local failure = require("core.failure")
local native = require("native.scene")
local scope = require("core.scope")
local slots = require("scene.slots")
local tree = require("scene.tree")

local handles, extras = slots.handles, slots.extras

---@class neap.Node
---@field package [integer] any
local Node = {}

---The descendant at a path of mounts, such as "gun/muzzle"; nil if there is none.
---@param path string
---@return neap.Node
function Node:child(path)
  -- One mount is the usual path, and with no loop the JIT can compile its caller.
  local mounts = extras[self[0]] and extras[self[0]].children ---@type any
  if not mounts or not path:find("/", 1, true) then return mounts and mounts[path] end
  ---@type any, integer
  local node, from = self, 1
  while node and from <= #path + 1 do
    local slash, own = path:find("/", from, true) or #path + 1, extras[node[0]]
    node, from = own and own.children and own.children[path:sub(from, slash - 1)], slash + 1
  end
  return node
end

---A new list of the children, in tree order.
---@return neap.Node[]
function Node:children() return (slots.children(self[0])) end

---Adds a component, runs its `init`, and returns it. On a node that is being destroyed, no hook runs.
---@generic C: neap.ComponentSpec
---@param component C A component type, or a call of one with overrides.
---@param options? neap.ComponentOptions
---@return C # The instance.
function Node:add(component, options)
  if slots.dying[self[0]] then
    local kind, overrides = components.unpack(component)
    local ended = components.create(kind, overrides, self, false)
    components.unlist(ended)
    return ended
  end
  local instance = tree.attach(self[0], component, options)
  if scope.ambient then require("scene.ambient").own_component(instance) end
  failure.rethrow(tree.start(nil, instance))
  return instance
end

---The node's first component of a type, or the one with a mount; nil if there is none.
---@generic C: neap.ComponentType
---@param which C|string A component type, or a mount.
---@return C # The instance.
function Node:get(which)
  if type(which) == "string" then
    local own = extras[self[0]]
    return own and own.components and own.components[which]
  end
  return (slots.find_component(self[0], which))
end

---A new list of the node's components, oldest first.
---@return neap.Component[]
function Node:components()
  local list = {}
  for _, instance in slots.each_component(self[0]) do
    list[#list + 1] = instance
  end
  return list
end

---Ends one of the node's components, with the reason "removed". Removing it twice is safe.
---@param component neap.Component
function Node:remove(component)
  local kind, index = components.kind_of(component), component[behaviour.INDEX]
  if kind and index and kind.slots[index] ~= self[0] then
    failure.raise("Node:remove: this %s is on another node", kind.name)
  end
  failure.rethrow(tree.remove(self[0], component, "removed"))
end

---Listens to one of the node's own events, until the handle is cancelled or the node is destroyed.
---Inside a manager or a component, prefer `self:on(node, event, callback)`, which ends with it.
---@param event string
---@param callback function
---@return neap.Handle
function Node:on(event, callback) return (events.on(scope.ambient, self, event, callback)) end

---Calls the listeners to one of the node's own events.
---@param event string
---@param ... any
function Node:emit(event, ...) events.emit(self, event, ...) end

---Where the node is in the world.
---@return number x
---@return number y
function Node:world_position() return native.to_world(self[0], 0, 0) end

---Moves the node to a point of the world.
---@param x number
---@param y number
function Node:set_world_position(x, y)
  local parent = native.parent(self[0])
  if parent ~= 0 then
    x, y = native.to_local(parent, x, y)
  end
  self.x, self.y = x, y
end

---The node's rotation in the world, in radians.
---@return number
function Node:world_rotation() return (native.world_rotation(self[0])) end

---A point in the node's own space, in the world's.
---@param x number
---@param y number
---@return number x
---@return number y
function Node:to_world(x, y) return native.to_world(self[0], x, y) end

---A point in the world's space, in the node's own.
---@param x number
---@param y number
---@return number x
---@return number y
function Node:to_local(x, y) return native.to_local(self[0], x, y) end

---Gives the node another parent, and the pose that leaves it where it is in the world, in 2D or in 3D. Setting `parent`
---keeps its own numbers instead.
---@param parent? neap.Node Nil for the top of the tree.
function Node:reparent(parent)
  local slot, old_parent = self[0], native.parent(self[0])
  tree.set_parent(slot, parent and parent[0] or 0)
  native.keep_world_pose(slot, old_parent)
end

---Destroys the node and its subtree. Scopes end, then the `destroyed` hooks run, children first,
---while the nodes can still be read. Calling it twice is safe.
---@param self neap.AnyNode
function Node:destroy()
  local slot = self[0]
  if handles[slot] ~= self then return end
  local own = extras[slot]
  failure.rethrow(tree.destroy(slot, own and own.scene and "unloaded" or "destroyed"))
end

return Node
