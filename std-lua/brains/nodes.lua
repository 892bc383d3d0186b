-- The nodes of behaviour trees as data. A node never changes, so trees and agents can share it.

local check = require("core.check")
local failure = require("core.failure")
local strict = require("core.strict")

local nodes = {}

---Of a tree with its subtrees written out. A file's reader allows twice this depth of JSON.
nodes.MAX_DEPTH, nodes.MAX_NODES, nodes.MAX_CHILDREN = 60, 10000, 1000

---What a node says. Its keys are those of a tree file, but for the functions.
---@class NodeSpec
---@field type string The name of the function of `neap.bt` that makes it.
---@field label? string
---@field guard? NodeSpec
---@field child? NodeSpec
---@field children? NodeSpec[]
---@field body? function|table The game's code.
---@field [string] any

---One node of a behaviour tree, which a function of `neap.bt` makes. It can be used in many places.
---@class neap.TreeNode
local Node = strict.class("a tree node", {}, {})

---@param spec NodeSpec
---@return neap.TreeNode
function nodes.wrap(spec) return setmetatable({ spec }, Node) end

---@param value any
---@return boolean
local function is_node(value) return debug.getmetatable(value) == Node end

---A node's data. A bare function is a condition.
---@param node neap.TreeNode|function
---@return NodeSpec
function nodes.spec(node)
  return is_node(node) and rawget(node --[[@as table]], 1) or { type = "condition", body = node }
end

---The types that give their answer at once and change nothing. Whether a registered leaf does is known only when the
---tree is linked.
nodes.TESTS = { condition = true, leaf = true, all = true, any = true, none = true, not_all = true }

---@param spec NodeSpec
---@return boolean
local function is_test(spec)
  while spec.type == "invert" do
    spec = spec.child --[[@as NodeSpec]]
  end
  return nodes.TESTS[spec.type] == true
end

check.define("neap.TreeNode", "a tree node, such as bt.action(...)", is_node)

---A function of `self`, a condition, one of `all`, `any`, `none` and `not_all`, or the `invert` of such a node.
---@alias neap.Guard neap.TreeNode|fun(self: neap.Leaf): any
check.define(
  "neap.Guard",
  "a function or a condition (bt.condition, all, any, none, not_all, or the invert of one)",
  function(value) return check.is_callable(value) or is_node(value) and is_test(value[1]) end
)

---Seconds, or the key of the blackboard that holds them, which is read each time the node starts.
---@alias neap.TreeSeconds neap.NonNegative|string

---A number from 0 to 1.
---@alias neap.Probability number
check.define_range("neap.Probability", 0, 1)

---A node whose children are the items of `list`.
---@param spec NodeSpec
---@param list table
---@return neap.TreeNode
function nodes.composite(spec, list)
  local count = 0
  for key in pairs(list) do
    if type(key) == "number" then count = count + 1 end
  end
  if count > nodes.MAX_CHILDREN then
    failure.raise("neap.bt.%s: a node has at most %d children, not %d", spec.type, nodes.MAX_CHILDREN, count)
  end
  spec.children = {}
  for index = 1, count do
    if list[index] == nil then failure.raise("neap.bt.%s: child %d is nil", spec.type, index) end
    spec.children[index] = nodes.spec(list[index])
  end
  return nodes.wrap(spec)
end

---A copy of a node with one key changed.
---@param node neap.TreeNode
---@param key string
---@param value any
---@return neap.TreeNode
function nodes.with(node, key, value)
  local spec = {}
  for name, item in pairs(nodes.spec(node)) do
    spec[name] = item
  end
  spec[key] = value
  return nodes.wrap(spec)
end

return nodes
