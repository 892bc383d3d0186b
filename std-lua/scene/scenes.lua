-- The scenes that are loaded, by the node that holds them.

local chain = require("core.chain")
local definitions = require("core.definitions")
local native = require("native.scene")
local scope = require("core.scope")
local slots = require("scene.slots")

local scenes = {}

---The list that each scene is in.
---@type table<table, Chain>
local lists = {}

---@param node table
function scenes.unlist(node)
  if lists[node] then chain.remove(lists[node], node) end
  lists[node] = nil
end

---Makes a node a scene, as the newest under its parent.
---@param slot integer
---@param how "loaded"|"switched"
function scenes.list(slot, how)
  local node = slots.handles[slot] --[[@as table]]
  local holder = slots.extras_of(native.parent(slot))
  scenes.unlist(node)
  holder.scenes = holder.scenes or { loaded = chain.new(), switched = chain.new() }
  lists[node], slots.extras_of(slot).scene = holder.scenes[how], how
  chain.add(lists[node], node)
end

---@param list Chain
---@return neap.Node?
local function oldest_living(list)
  local node = list.oldest
  while node and (slots.dying[node[0]] or slots.extras[node[0]].is_withdrawn) do
    node = list.newer[node]
  end
  return node or nil
end

---The scene that a switch put under `holder`, or else the oldest one there.
---@param holder integer
---@return neap.Node?
function scenes.current(holder)
  local held = slots.extras[holder] and slots.extras[holder].scenes
  return held and (oldest_living(held.switched) or oldest_living(held.loaded))
end

---The scene that the last switch put under `parent`, which is false for the top of the tree.
---@param parent neap.Node|false
---@return neap.Node|false
function scenes.last_switched(parent)
  local own = slots.extras[parent and parent[0] or 0]
  return own and own.scenes and own.scenes.switched.newest or false
end

---By parent, the handle of the latest switch that takes time.
---@type table<table, table>
local expected = setmetatable({}, { __mode = "kv" })
---The key for the top of the tree.
local TOP = {}

---`handle` is going to switch scenes under `parent`, so an earlier one that has not yet is cancelled.
---@param parent neap.Node|false
---@param handle table
function scenes.expect_switch(parent, handle)
  definitions.when_final(function(first)
    local earlier = expected[parent or TOP]
    expected[parent or TOP] = handle
    return earlier and scope.finish(earlier, "cancelled", first) or first
  end)
end

---The switch that was expected under `parent` is being made.
---@param parent neap.Node|false
function scenes.begin_switch(parent) expected[parent or TOP] = nil end

return scenes
