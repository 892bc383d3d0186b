-- Writes a tree out in full: subtrees in place, registered leaves looked up, and guards as nodes above what they guard.

local data = require("core.data")
local failure = require("core.failure")
local nodes = require("brains.nodes")

---@class Linked
---@field root NodeSpec
---@field shape string Equal for two trees if an agent's place in one is a place in the other.
---@field sources table<string, NodeSpec> The roots that it was written out from, by the names of their trees.

---@param name string
---@param root NodeSpec
---@param root_of fun(name: string): NodeSpec Gives the root of another tree, or raises.
---@param resolve fun(title: string, name: string, given: table): RegisteredLeaf, table? As `registry.resolve`.
---@return Linked
return function(name, root, root_of, resolve)
  local title, chain, shape, count = ("the tree '%s'"):format(name), { name }, {}, 0
  local sources = { [name] = root }
  local expand

  ---@param spec NodeSpec
  ---@param depth integer
  ---@return NodeSpec
  local function subtree(spec, depth)
    local is_cycle = false
    for _, outer in ipairs(chain) do
      is_cycle = is_cycle or outer == spec.tree
    end
    chain[#chain + 1] = spec.tree
    if is_cycle then failure.raise("%s: these trees contain each other: %s", title, table.concat(chain, " -> ")) end
    sources[spec.tree] = root_of(spec.tree)
    local node = expand(sources[spec.tree], depth + 1, false)
    chain[#chain] = nil
    return node
  end

  ---@param spec NodeSpec
  ---@param depth integer
  ---@param in_test boolean
  ---@return NodeSpec
  local function unguarded(spec, depth, in_test)
    if spec.type == "subtree" then return subtree(spec, depth) end
    local node = {}
    for key, value in pairs(spec) do
      node[key] = value
    end
    if spec.type == "leaf" then
      local leaf, params = resolve(title, spec.name, spec.params or {})
      if in_test and leaf.type ~= "condition" then
        failure.raise(
          "%s: the leaf '%s' is used as a condition, but is registered with '%s'",
          title,
          spec.name,
          leaf.type
        )
      end
      node.type, node.body, node.params = leaf.type, leaf.body, params
    end
    local form = data.is_plain(node.body) and "*" or ""
    shape[#shape + 1] = ("%s%s %q %q("):format(node.type, form, spec.name or "", spec.event or "")
    in_test = in_test or nodes.TESTS[spec.type] == true
    node.child = spec.child and expand(spec.child, depth + 1, in_test)
    if spec.children then
      node.children = {}
      for index, child in ipairs(spec.children) do
        node.children[index] = expand(child, depth + 1, in_test)
      end
    end
    shape[#shape + 1] = ")"
    return node
  end

  function expand(spec, depth, in_test)
    count = count + 1
    if depth > nodes.MAX_DEPTH then failure.raise("%s: nodes nest at most %d deep", title, nodes.MAX_DEPTH) end
    if count > nodes.MAX_NODES then
      failure.raise("%s: a tree has at most %d nodes, with those of its subtrees", title, nodes.MAX_NODES)
    end
    if not spec.guard then return unguarded(spec, depth, in_test) end
    shape[#shape + 1] = "guard "
    return { type = "guard", guard = expand(spec.guard, depth + 1, true), child = unguarded(spec, depth, in_test) }
  end

  local linked = expand(root, 1, false)
  return { root = linked, shape = table.concat(shape), sources = sources }
end
