-- Trees and registered leaves as named definitions.

local definitions = require("core.definitions")
local failure = require("core.failure")
local registry = require("brains.registry")
local roster = require("brains.roster")
local tree = require("brains.tree")

local kinds = {}

table.insert(definitions.after_reload, 1, tree.rebuild_all)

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
