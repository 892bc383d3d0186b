-- Changing the tree: adding and removing components, moving nodes and destroying them.

local behaviour = require("core.behaviour")
local components = require("core.components")
local failure = require("core.failure")
local few = require("core.few")
local names = require("scene.names")
local native = require("native.scene")
local scenes = require("scene.scenes")
local scope = require("core.scope")
local slots = require("scene.slots")

local tree = {}

---Ends the overlaps of a node's hit area. It is set once some area watches for any.
---@type (fun(node: neap.Node, first: Failure?): Failure?)|false
tree.end_overlaps = false

---Whether the game has made a body. Until then, no node has contacts to end.
tree.has_bodies = false

local handles, held_by, extras, dying = slots.handles, slots.components, slots.extras, slots.dying

---Components with a `destroyed` hook whose turn to `init` has not come. If they end now, neither runs.
---@type table<table, true>
local unstarted = {}

---Makes a component on a node. It runs no hook: `tree.start` does.
---@param slot integer
---@param spec neap.ComponentSpec
---@param options? neap.ComponentOptions
---@return table
function tree.attach(slot, spec, options)
  local kind, overrides, own_options = components.unpack(spec)
  local instance = components.create(kind, overrides, handles[slot], slots.rate(slot))
  if options or own_options then
    options, own_options = options or {}, own_options or {}
    local label = { name = options.name or own_options.name, mount = options.mount or own_options.mount }
    local ok, problem = pcall(names.label, slot, instance, label)
    if not ok then
      components.unlist(instance)
      error(problem, 0)
    end
  end
  local held = held_by[slot]
  if not held then
    held_by[slot] = instance
  elseif getmetatable(held) then
    held_by[slot] = { held, instance }
  else
    held[#held + 1] = instance
  end
  if instance.destroyed then unstarted[instance] = true end
  return instance
end

---Runs a new component's `init`, unless the component has ended.
---@param first Failure?
---@param instance table
---@param ... any
---@return Failure?
function tree.start(first, instance, ...)
  if not instance[behaviour.INDEX] then return first end
  if unstarted[instance] then unstarted[instance] = nil end
  local init = instance.init
  if init then first = failure.attempt(first, instance, behaviour.callable("init", init), instance, ...) end
  return first and (failure.contain(first))
end

---@param first Failure?
---@param instance table
---@param reason neap.Reason
---@return Failure?
local function run_destroyed(first, instance, reason)
  local hook = instance.destroyed
  if unstarted[instance] then
    unstarted[instance] = nil
  elseif hook then
    first = failure.attempt(first, instance, behaviour.callable("destroyed", hook), instance, reason)
  end
  return first and (failure.contain(first))
end

---Brings the rates of a subtree's components, timers and tweens up to date.
---@param top integer
function tree.retime(top)
  for slot in slots.subtree(top) do
    scope.retime(handles[slot] --[[@as table]])
    for _, instance in slots.each_component(slot) do
      components.retime(instance)
      scope.retime(instance)
    end
  end
end

---Nodes that were put under one that is being destroyed. They end before the outermost `destroy` returns.
---@type neap.Node[]
local latecomers = {}
local is_ending_latecomers = false

---Notes a new child of a node that is being destroyed. False if its hooks must not run: a `destroyed`
---hook that spawns a replacement would otherwise go on for ever.
---@param slot integer
---@return boolean
function tree.admit_late(slot)
  table.insert(latecomers, handles[slot])
  return not is_ending_latecomers
end

---@param slot integer
---@param parent integer
function tree.set_parent(slot, parent)
  if dying[slot] then failure.raise("a node that is being destroyed cannot move") end
  local old_rate = slots.rate(slot)
  names.check_mount(slot, parent, extras[slot] and extras[slot].mount)
  names.list_mount(slot, false)
  local ok, problem = pcall(native.set_parent, slot, parent)
  names.list_mount(slot, true)
  if not ok then error(problem, 0) end
  if extras[slot] and extras[slot].scene then scenes.list(slot, extras[slot].scene) end
  if dying[parent] then tree.admit_late(slot) end
  if old_rate ~= slots.rate(slot) then tree.retime(slot) end
end

---The first node of a subtree in the order that puts children before their parent.
---@param slot integer
---@return integer
local function deepest_first(slot)
  local child = native.first_child(slot)
  if not child then return slot end
  slot, child = child, native.first_child(child)
  while child do
    slot, child = child, native.first_child(child)
  end
  return slot
end

---The node after `slot` in that order.
---@param slot integer
---@param top integer
---@return integer?
local function next_upward(slot, top)
  if slot == top then return nil end
  local sibling = native.next_sibling(slot)
  return sibling and deepest_first(sibling) or native.parent(slot)
end

---@param slot integer
---@param top integer
---@return integer? next_slot
local function forget(slot, top)
  local own = extras[slot]
  if own then
    extras[slot] = nil
    if own.scene then
      scenes.unlist(handles[slot])
      require("loading.outliving").finish(handles[slot])
    end
    if own.particles then require("scene.particles").forget(slot) end
    if own.camera then require("scene.camera").forget(own.camera) end
    if own.particles3d then require("scene.particles3d").forget(slot) end
    if own.camera3d then require("scene.camera3d").forget(own.camera3d) end
    if own.has_had_body then require("native.physics").remove_body(slot) end
    if own.has_had_body3d then require("native.physics3d").remove_body(slot) end
  end
  handles[slot][0], handles[slot], held_by[slot], dying[slot] = false, false, false, nil
  return (native.next_in_subtree(slot, top))
end

-- The nodes and components that the running `destroy`s are ending. Each takes the part above the last.
local doomed, doomed_count, ending, ending_count = {}, 0, {}, 0
---The tops of subtrees that have ended, but hold or may hold a node that has not, and so cannot be freed yet.
local postponed = {}
---How many endings are running inside each other, and how many of them keep all nodes readable.
local depth, keepers = 0, 0

---@param top integer
local function free(top)
  few.follow(top, forget, top)
  native.destroy(top)
end

---@param slot integer
local function leave_pool(slot)
  local pool = slots.pools[slot]
  if not pool then return end
  slots.pools[slot] = false
  pool.leave(pool, slot)
end

---@param held table|false
---@param position integer
---@return table|false held
local function doom_component(held, position)
  local instance = slots.component_at(held, position) --[[@as table]]
  components.unlist(instance)
  ending_count = ending_count + 1
  ending[ending_count] = instance
  return held
end

---Whether `doom` has met a node that was already ending.
local has_met_dying = false

---Lists a node and its components as ending, and gives the next node, children first.
---@param slot integer
---@param top integer
---@return integer?
local function doom(slot, top)
  if dying[slot] then
    has_met_dying = true
  else
    doomed_count = doomed_count + 1
    dying[slot], doomed[doomed_count] = true, handles[slot]
    names.hold(slot, false)
    leave_pool(slot)
    local held = held_by[slot]
    few.fold(1, not held and 0 or getmetatable(held) and 1 or #held, doom_component, held)
  end
  return (next_upward(slot, top))
end

-- The rounds of `destroy`, each of which takes and gives the first failure.

local function retire_body(first, index)
  local own = extras[doomed[index][0]]
  if own and own.has_had_body then first = require("scene.body").leave(doomed[index], first) end
  if own and own.has_had_body3d then first = require("scene.body3d").leave(doomed[index], first) end
  return first
end

local function close_component(first, index) return (scope.close(ending[index], first)) end

local function end_overlaps(first, index) return (tree.end_overlaps(doomed[index], first)) end

local function end_component(first, index, reason)
  first = run_destroyed(first, ending[index], reason)
  ending[index] = false
  return first
end

local function close_node(first, index)
  first = scope.close(doomed[index], first)
  doomed[index] = false
  return first
end

---Finishes what had to wait for the outermost `destroy`.
---@param reason neap.Reason
---@param first? Failure
---@return Failure?
local function settle(reason, first)
  local index = 1
  is_ending_latecomers = true
  while latecomers[index] do
    local slot = latecomers[index][0]
    if slot and dying[native.parent(slot)] then first = tree.destroy(slot, reason, first) end
    index = index + 1
  end
  latecomers, is_ending_latecomers = {}, false
  while postponed[1] do
    local slot = table.remove(postponed)[0]
    if slot then free(slot) end
  end
  return first
end

---Closes the innermost ending.
---@param reason neap.Reason
---@param first? Failure
---@return Failure?
local function leave(reason, first)
  if depth == 1 and postponed[1] then first = settle(reason, first) end
  depth = depth - 1
  return first
end

---Whether a node can go without any game code or part hearing of it, as most bullets can.
---@param slot integer
---@return boolean
local function goes_unnoticed(slot)
  if depth > 0 or extras[slot] or tree.end_overlaps or scope.is_holding(handles[slot]) then return false end
  local held = held_by[slot]
  if held and (not getmetatable(held) or held.destroyed or scope.is_holding(held)) then return false end
  return not native.first_child(slot)
end

---Destroys a subtree, unless that has begun: scopes end, then hooks run, children first, then the nodes go.
---@param top integer
---@param reason neap.Reason
---@param first? Failure
---@return Failure?
function tree.destroy(top, reason, first)
  if goes_unnoticed(top) then
    if held_by[top] then components.unlist(held_by[top]) end
    leave_pool(top)
    handles[top][0], handles[top], held_by[top] = false, false, false
    native.destroy(top)
    return first
  end
  if dying[top] then return first end
  local doomed_base, ending_base = doomed_count, ending_count
  depth = depth + 1
  names.list_mount(top, false)
  has_met_dying = false
  few.follow(deepest_first(top), doom, top)
  local doomed_top, ending_top, is_shared = doomed_count, ending_count, has_met_dying
  if tree.end_overlaps then first = few.fold(doomed_base + 1, doomed_top, end_overlaps, first) end
  if tree.has_bodies then first = few.fold(doomed_base + 1, doomed_top, retire_body, first) end
  first = few.fold(ending_base + 1, ending_top, close_component, first)
  first = few.fold(ending_base + 1, ending_top, end_component, first, reason)
  -- What a node itself owns goes last, so that its listeners hear what the hooks emit.
  first = few.fold(doomed_base + 1, doomed_top, close_node, first)
  doomed_count, ending_count = doomed_base, ending_base
  if is_shared or keepers > 0 or latecomers[1] then
    postponed[#postponed + 1] = handles[top]
  else
    free(top)
  end
  return (leave(reason, first))
end

---Ends one of a node's components, unless it has ended.
---@param slot integer
---@param instance table
---@param reason neap.Reason
---@return Failure?
function tree.remove(slot, instance, reason)
  if not components.unlist(instance) then return nil end
  slots.drop_component(slot, instance)
  names.unlabel(slot, instance)
  -- A clean-up may destroy the node, which the hook must still be able to read.
  depth, keepers = depth + 1, keepers + 1
  local first = run_destroyed(scope.close(instance), instance, reason)
  keepers = keepers - 1
  return (leave("destroyed", first))
end

---Ends the game's nodes, newest first, and then calls `afterwards(reason)`. All can be read until that
---returns, so that the last hooks need not know which node went first.
---@param reason neap.Reason
---@param afterwards fun(reason: neap.Reason)
function tree.destroy_all(reason, afterwards)
  local tops, first, slot = {}, nil, native.first_child(0)
  depth, keepers = depth + 1, keepers + 1
  while slot do
    tops[#tops + 1], slot = handles[slot], native.next_sibling(slot)
  end
  for index = #tops, 1, -1 do
    local top = tops[index][0]
    if top then first = tree.destroy(top, reason, first) end
  end
  first = failure.attempt(first, nil, afterwards, reason)
  keepers = keepers - 1
  failure.rethrow(leave(reason, first))
end

return tree
