-- Trees and registered leaves as named definitions. Any tree may use any other and any leaf, so each
-- reload compiles all again.

local definitions = require("core.definitions")
local failure = require("core.failure")
local registry = require("brains.registry")
local roster = require("brains.roster")
local tree = require("brains.tree")

local kinds = {}

---@param list TreeRoster
local function rebuild(list) failure.rethrow(tree.build(list)) end

---A tree that no longer links, as when a leaf that it names is gone, runs on as it was.
---@param first? Failure
---@return Failure?
local function rebuild_all(first)
  local names = {}
  for name, list in pairs(tree.by_name) do
    if list.program then names[#names + 1] = name end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    first = failure.attempt(first, nil, rebuild, tree.by_name[name])
  end
  return first
end
table.insert(definitions.after_reload, 1, rebuild_all)

---@type DefinitionKind
kinds.tree = {
  create = tree.define,

  revise = function(revision, name, root, interval)
    local list = tree.by_name[name]
    local old_root, old_interval = list.root, list.interval
    list.root, list.interval = root, interval
    revision.on_failure(function()
      list.root, list.interval = old_root, old_interval
    end)
  end,

  remove = function(name, first)
    local list = tree.by_name[name]
    tree.by_name[name] = nil
    return roster.disband("trees", list, first)
  end,
}

---@type DefinitionKind
kinds.leaf = {
  create = function(name, leaf)
    if registry.by_name[name] then failure.raise("neap.bt.register: there is already a leaf named '%s'", name) end
    registry.by_name[name] = leaf
    return leaf
  end,

  revise = function(revision, name, leaf)
    local old = registry.by_name[name]
    registry.by_name[name] = leaf
    revision.on_failure(function() registry.by_name[name] = old end)
  end,

  remove = function(name, first)
    registry.by_name[name] = nil
    return first
  end,
}

return kinds
