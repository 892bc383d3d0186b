-- Nodes and components that belong to the ambient owner: while files are watched, the top-level
-- statement that made them. When it is edited they give up their names at once, so that its new
-- version can take them, and end only when the reload is final.

local failure = require("core.failure")
local names = require("scene.names")
local scope = require("core.scope")
local slots = require("scene.slots")
local tree = require("scene.tree")

local ambient = {}

---@param node neap.Node
---@param is_withdrawn boolean
local function set_withdrawn(node, is_withdrawn)
  if not node[0] then return end
  names.hold_subtree(node[0], not is_withdrawn)
  slots.extras_of(node[0]).is_withdrawn = is_withdrawn
end

---@type Withdraw
local function withdraw_node(node, withdrawn)
  set_withdrawn(node, true)
  for slot in slots.subtree(node[0]) do
    withdrawn[slots.handles[slot]] = true
    for _, instance in ipairs(slots.handles[slot]:components()) do
      withdrawn[instance] = true
    end
  end
  return function() set_withdrawn(node, false) end
end

---@param node neap.Node
local function destroy(node)
  if node[0] then failure.rethrow(tree.destroy(node[0], "reloaded")) end
end

---Hands a new node to the ambient owner, which there must be.
---@param node neap.Node
function ambient.own_node(node)
  scope.tie(scope.ambient --[[@as table]], node, destroy, withdraw_node)
end

---@type Withdraw
local function withdraw_component(instance, withdrawn)
  local slot = instance.node[0]
  local labels = slots.extras[slot] and slots.extras[slot].labels
  local label = labels and labels[instance]
  withdrawn[instance] = true
  names.unlabel(slot, instance)
  return function()
    if label and instance.node[0] then names.label(slot, instance, label) end
  end
end

local function remove(instance) failure.rethrow(tree.remove(instance.node[0], instance, "reloaded")) end

---Hands a component that was added to a node to the top-level statement that did so, if one did.
---@param instance table
function ambient.own_component(instance)
  if scope.is_at_top_level() then
    scope.tie(scope.ambient --[[@as table]], instance, remove, withdraw_component)
  end
end

return ambient
