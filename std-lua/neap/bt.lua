local data = require("core.data")
local definitions = require("core.definitions")
local failure = require("core.failure")
local kinds = require("brains.tree_kinds")
local nodes = require("brains.nodes")
local registry = require("brains.registry")
local tree = require("brains.tree")

local spec_of, wrap = nodes.spec, nodes.wrap

---@class neap.TreeOptions
---@field interval? neap.Positive Seconds between two ticks of an agent. Agents are spread over the frames in between.

---@class neap.SequenceSpec
---@field [integer] neap.TreeNode
---@field reactive? boolean Earlier children are checked again on every tick, and can halt the running one.

---@class neap.RandomSelectorSpec
---@field [integer] neap.TreeNode
---@field weights? neap.NonNegative[] One for each child. Equal by default.

---@class neap.ParallelSpec
---@field [integer] neap.TreeNode
---@field success? "all"|"any"|neap.Count How many children must succeed for it to succeed. "all" by default.
---@field failure? "all"|"any"|neap.Count How many must fail for it to fail. "any" by default.

---@class neap.ActionSpec
---@field enter? fun(self: neap.Leaf, params: table) Runs when it starts, after the `exit` of the one it replaces.
---@field update? fun(self: neap.Leaf, dt: number, params: table): neap.TreeStatus By default it succeeds at once.
---@field exit? fun(self: neap.Leaf, status: "success"|"failure"|"halted", params: table) Runs once for each start.

---@class neap.TreeEventOptions
---@field source? "game"|"node" Whose event it is: the game's by default, or that of the owner's node.
---@field key? string The key of the blackboard for the event's first argument.

---@class neap.TreeEmitOptions: neap.TreeEventOptions
---@field value? number|string|boolean The event's argument, if there is no `key`.

---Behaviour trees. On each tick, a node gives "success", "failure" or "running".
---@class neap.bt
local bt = {}

---Defines a kind of tree. The leaves and subtrees that it names must exist by the time that it first starts.
---@param name string Unique among trees.
---@param root neap.TreeNode
---@param options? neap.TreeOptions
---@return neap.TreeDefinition
function bt.define(name, root, options)
  return (definitions.define(kinds.tree, name, spec_of(root), options and options.interval))
end

---The tree in a JSON file, which is read once. Its name is `path`.
---@param path string Such as "assets/guard.tree.json".
---@return neap.TreeDefinition
function bt.load(path) return (tree.load(path)) end

---Writes a tree to a JSON file under `user/`. The same tree always gives the same text. It may have no leaves that
---are given as code: use registered ones.
---@param path string
---@param definition neap.TreeDefinition
---@return boolean? # True, or nil if the file cannot be written.
---@return string? # Why not.
function bt.save(path, definition)
  local list = definition[1]
  tree.link(list)
  local text = require("brains.tree_file").text(list.root, list.interval)
  local is_written, problem = require("native.fs").public.write(path, text)
  return is_written, problem
end

---Registers a leaf, so that `bt.leaf` and tree files can use it by name.
---@param name string Unique among leaves.
---@param spec neap.LeafSpec
function bt.register(name, spec) definitions.define(kinds.leaf, name, registry.read(spec)) end

---Runs its children in order until one fails.
---@param spec neap.SequenceSpec
---@return neap.TreeNode
function bt.sequence(spec) return (nodes.composite({ type = "sequence", reactive = spec.reactive or nil }, spec)) end

---Runs its children in order until one succeeds.
---@param spec neap.SequenceSpec
---@return neap.TreeNode
function bt.selector(spec) return (nodes.composite({ type = "selector", reactive = spec.reactive or nil }, spec)) end

---Runs its children in a random order until one succeeds. A child whose weight is 0 is left out.
---@param spec neap.RandomSelectorSpec
---@return neap.TreeNode
function bt.random_selector(spec)
  if spec.weights and #spec.weights ~= #spec then
    failure.raise("neap.bt.random_selector: 'spec.weights' must have %d items, not %d", #spec, #spec.weights)
  end
  return (nodes.composite({ type = "random_selector", weights = data.copy(spec.weights) }, spec))
end

---Ticks all its unfinished children. As soon as enough have succeeded or failed, it halts the rest. If all finish and
---neither is so, it fails.
---@param spec neap.ParallelSpec
---@return neap.TreeNode
function bt.parallel(spec)
  for _, policy in ipairs({ "success", "failure" }) do
    if type(spec[policy]) == "number" and spec[policy] > #spec then
      failure.raise("neap.bt.parallel: 'spec.%s' is %d, but there are %d children", policy, spec[policy], #spec)
    end
  end
  return (nodes.composite({ type = "parallel", success = spec.success, failure = spec.failure }, spec))
end

---Swaps its child's success and failure. It also negates a guard.
---@param child neap.TreeNode
---@return neap.TreeNode
function bt.invert(child) return wrap({ type = "invert", child = spec_of(child) }) end

---Succeeds however its child finishes.
---@param child neap.TreeNode
---@return neap.TreeNode
function bt.succeed(child) return wrap({ type = "succeed", child = spec_of(child) }) end

---Fails however its child finishes.
---@param child neap.TreeNode
---@return neap.TreeNode
function bt.fail(child) return wrap({ type = "fail", child = spec_of(child) }) end

---Runs its child `count` times, at most once a tick. Fails as soon as the child does.
---@param count neap.Count
---@param child neap.TreeNode
---@return neap.TreeNode
function bt.repeat_times(count, child) return wrap({ type = "repeat_times", count = count, child = spec_of(child) }) end

---Tries its child up to `count` times, at most once a tick, until it succeeds.
---@param count neap.Count
---@param child neap.TreeNode
---@return neap.TreeNode
function bt.retry(count, child) return wrap({ type = "retry", count = count, child = spec_of(child) }) end

---Runs its child again on the next tick until it succeeds.
---@param child neap.TreeNode
---@return neap.TreeNode
function bt.until_success(child) return wrap({ type = "until_success", child = spec_of(child) }) end

---Runs its child again on the next tick until it fails, and then succeeds.
---@param child neap.TreeNode
---@return neap.TreeNode
function bt.until_failure(child) return wrap({ type = "until_failure", child = spec_of(child) }) end

---Fails for `seconds` after each success of its child.
---@param seconds neap.TreeSeconds
---@param child neap.TreeNode
---@return neap.TreeNode
function bt.cooldown(seconds, child) return wrap({ type = "cooldown", seconds = seconds, child = spec_of(child) }) end

---Waits, and then runs its child.
---@param seconds neap.TreeSeconds
---@param child neap.TreeNode
---@return neap.TreeNode
function bt.delay(seconds, child) return wrap({ type = "delay", seconds = seconds, child = spec_of(child) }) end

---Halts its child and fails once that has run for `seconds`.
---@param seconds neap.TreeSeconds
---@param child neap.TreeNode
---@return neap.TreeNode
function bt.time_limit(seconds, child)
  return wrap({
    type = "time_limit",
    seconds = seconds,
    child = spec_of(child),
  })
end

---Starts its child at most `count` times in the agent's life, and from then on fails.
---@param count neap.Count
---@param child neap.TreeNode
---@return neap.TreeNode
function bt.run_limit(count, child) return wrap({ type = "run_limit", count = count, child = spec_of(child) }) end

---Runs its child with this probability, drawn each time that it starts, and else fails.
---@param probability neap.Probability
---@param child neap.TreeNode
---@return neap.TreeNode
function bt.chance(probability, child)
  return wrap({
    type = "chance",
    probability = probability,
    child = spec_of(child),
  })
end

---`node` with a guard, which is checked before each of its ticks. When that does not hold, the node is halted and
---fails.
---@param guard neap.Guard
---@param node neap.TreeNode
---@return neap.TreeNode
function bt.guard(guard, node)
  local outer, inner = spec_of(guard), spec_of(node).guard
  return nodes.with(node, "guard", inner and { type = "all", children = { outer, inner } } or outer)
end

---A condition: all of `guards` hold.
---@param guards neap.Guard[]
---@return neap.TreeNode
function bt.all(guards) return (nodes.composite({ type = "all" }, guards)) end

---A condition: one or more of `guards` hold.
---@param guards neap.Guard[]
---@return neap.TreeNode
function bt.any(guards) return (nodes.composite({ type = "any" }, guards)) end

---A condition: none of `guards` holds.
---@param guards neap.Guard[]
---@return neap.TreeNode
function bt.none(guards) return (nodes.composite({ type = "none" }, guards)) end

---A condition: one or more of `guards` do not hold.
---@param guards neap.Guard[]
---@return neap.TreeNode
function bt.not_all(guards) return (nodes.composite({ type = "not_all" }, guards)) end

---`node` with a label for people to read, which is kept in a tree file.
---@param label string
---@param node neap.TreeNode
---@return neap.TreeNode
function bt.label(label, node) return nodes.with(node, "label", label) end

---A leaf that does something: a function that gives a status on each tick, or a table of hooks.
---@param action neap.ActionSpec|fun(self: neap.Leaf, dt: number): neap.TreeStatus
---@return neap.TreeNode
function bt.action(action) return wrap({ type = "action", body = data.copy(action) }) end

---A leaf that succeeds if `predicate` gives a true value, and else fails.
---@param predicate fun(self: neap.Leaf): any
---@return neap.TreeNode
function bt.condition(predicate) return wrap({ type = "condition", body = predicate }) end

---An action that runs as a task, and so can wait. It fails by returning "failure", and halting it cancels the task.
---@param body fun(self: neap.Leaf): any
---@return neap.TreeNode
function bt.task(body) return wrap({ type = "task", body = body }) end

---A leaf from `bt.register`.
---@param name string
---@param params? table<string, number|string|boolean>
---@return neap.TreeNode
function bt.leaf(name, params)
  return wrap({ type = "leaf", name = name, params = params and next(params) and data.merge({}, params) })
end

---Runs for `seconds`, and then succeeds.
---@param seconds neap.TreeSeconds
---@param options? neap.AfterOptions
---@return neap.TreeNode
function bt.wait(seconds, options)
  return wrap({ type = "wait", seconds = seconds, unscaled = options and options.unscaled or nil })
end

---Runs until the event is emitted, and succeeds on its next tick.
---@param event string
---@param options? neap.TreeEventOptions
---@return neap.TreeNode
function bt.wait_event(event, options)
  options = options or {}
  return wrap({ type = "wait_event", event = event, source = options.source, key = options.key })
end

---Emits an event, and succeeds.
---@param event string
---@param options? neap.TreeEmitOptions
---@return neap.TreeNode
function bt.emit(event, options)
  options = options or {}
  if options.key and options.value ~= nil then failure.raise("neap.bt.emit: give 'key' or 'value', not both") end
  return wrap({ type = "emit", event = event, source = options.source, key = options.key, value = options.value })
end

---Runs another tree in this place, on the same blackboard.
---@param other neap.TreeDefinition|string A definition, its name, or the path of a tree file.
---@return neap.TreeNode
function bt.subtree(other)
  local name = type(other) == "string" and other or other.name
  return wrap({ type = "subtree", tree = name })
end

return bt
