---@meta _
-- Generated from Neap's source; edits here are lost.

---A function of `self`, a condition, one of `all`, `any`, `none` and `not_all`, or the `invert` of such a node.
---@alias neap.Guard neap.TreeNode|fun(self: neap.Leaf): any

---A number from 0 to 1.
---@alias neap.Probability number

---Seconds, or the key of the blackboard that holds them, which is read each time the node starts.
---@alias neap.TreeSeconds neap.NonNegative|string

---@class neap.ActionSpec
---@field enter (fun(self: neap.Leaf, params: table))? Runs when it starts, after the `exit` of the one it replaces.
---@field update (fun(self: neap.Leaf, dt: number, params: table): neap.TreeStatus)? By default it succeeds at once.
---@field exit (fun(self: neap.Leaf, status: "success"|"failure"|"halted", params: table))? Runs once for each start.

---@class neap.LeafParameter
---@field type "number"|"int"|"string"|"bool"
---@field default number|string|boolean? Without one, every use of the leaf must give a value.
---@field min number? The least value of a number or an int.
---@field max number? The greatest.
---@field choices string[]? The only values of a string.

---Has exactly one of `action`, `condition` and `task`. Each callback gets the parameters as its last argument.
---@class neap.LeafSpec
---@field params table<string, neap.LeafParameter>?
---@field action (neap.ActionSpec|fun(self: neap.Leaf, dt: number, params: table): neap.TreeStatus)?
---@field condition (fun(self: neap.Leaf, params: table): any)?
---@field task (fun(self: neap.Leaf, params: table): any)?

---@class neap.ParallelSpec
---@field [integer] neap.TreeNode
---@field success "all"|"any"|neap.Count? How many children must succeed for it to succeed. "all" by default.
---@field failure "all"|"any"|neap.Count? How many must fail for it to fail. "any" by default.

---@class neap.RandomSelectorSpec
---@field [integer] neap.TreeNode
---@field weights neap.NonNegative[]? One for each child. Equal by default.

---@class neap.SequenceSpec
---@field [integer] neap.TreeNode
---@field reactive boolean? Earlier children are checked again on every tick, and can halt the running one.

---@class neap.TreeEmitOptions: neap.TreeEventOptions
---@field value number|string|boolean? The event's argument, if there is no `key`.

---@class neap.TreeEventOptions
---@field source "game"|"node"? Whose event it is: the game's by default, or that of the owner's node.
---@field key string? The key of the blackboard for the event's first argument.

---One node of a behaviour tree, which a function of `neap.bt` makes. It can be used in many places.
---@class neap.TreeNode

---@class neap.TreeOptions
---@field interval neap.Positive? Seconds between two ticks of an agent. Agents are spread over the frames in between.

---Behaviour trees. On each tick, a node gives "success", "failure" or "running".
---@class neap.bt
neap.bt = {}

---Defines a kind of tree. The leaves and subtrees that it names must exist by the time that it first starts.
---@param name string Unique among trees.
---@param root neap.TreeNode
---@param options neap.TreeOptions?
---@return neap.TreeDefinition
function neap.bt.define(name, root, options) end

---The tree in a JSON file, which is read once. Its name is `path`.
---@param path string Such as "assets/guard.tree.json".
---@return neap.TreeDefinition
function neap.bt.load(path) end

---Writes a tree to a JSON file under `user/`. The same tree always gives the same text. It may have no leaves that
---are given as code: use registered ones.
---@param path string
---@param definition neap.TreeDefinition
---@return boolean? # True, or nil if the file cannot be written.
---@return string? # Why not.
function neap.bt.save(path, definition) end

---Registers a leaf, so that `bt.leaf` and tree files can use it by name.
---@param name string Unique among leaves.
---@param spec neap.LeafSpec
function neap.bt.register(name, spec) end

---Runs its children in order until one fails.
---@param spec neap.SequenceSpec
---@return neap.TreeNode
function neap.bt.sequence(spec) end

---Runs its children in order until one succeeds.
---@param spec neap.SequenceSpec
---@return neap.TreeNode
function neap.bt.selector(spec) end

---Runs its children in a random order until one succeeds. A child whose weight is 0 is left out.
---@param spec neap.RandomSelectorSpec
---@return neap.TreeNode
function neap.bt.random_selector(spec) end

---Ticks all its unfinished children. As soon as enough have succeeded or failed, it halts the rest. If all finish and
---neither is so, it fails.
---@param spec neap.ParallelSpec
---@return neap.TreeNode
function neap.bt.parallel(spec) end

---Swaps its child's success and failure. It also negates a guard.
---@param child neap.TreeNode
---@return neap.TreeNode
function neap.bt.invert(child) end

---Succeeds however its child finishes.
---@param child neap.TreeNode
---@return neap.TreeNode
function neap.bt.succeed(child) end

---Fails however its child finishes.
---@param child neap.TreeNode
---@return neap.TreeNode
function neap.bt.fail(child) end

---Runs its child `count` times, at most once a tick. Fails as soon as the child does.
---@param count neap.Count
---@param child neap.TreeNode
---@return neap.TreeNode
function neap.bt.repeat_times(count, child) end

---Tries its child up to `count` times, at most once a tick, until it succeeds.
---@param count neap.Count
---@param child neap.TreeNode
---@return neap.TreeNode
function neap.bt.retry(count, child) end

---Runs its child again on the next tick until it succeeds.
---@param child neap.TreeNode
---@return neap.TreeNode
function neap.bt.until_success(child) end

---Runs its child again on the next tick until it fails, and then succeeds.
---@param child neap.TreeNode
---@return neap.TreeNode
function neap.bt.until_failure(child) end

---Fails for `seconds` after each success of its child.
---@param seconds neap.TreeSeconds
---@param child neap.TreeNode
---@return neap.TreeNode
function neap.bt.cooldown(seconds, child) end

---Waits, and then runs its child.
---@param seconds neap.TreeSeconds
---@param child neap.TreeNode
---@return neap.TreeNode
function neap.bt.delay(seconds, child) end

---Halts its child and fails once that has run for `seconds`.
---@param seconds neap.TreeSeconds
---@param child neap.TreeNode
---@return neap.TreeNode
function neap.bt.time_limit(seconds, child) end

---Starts its child at most `count` times in the agent's life, and from then on fails.
---@param count neap.Count
---@param child neap.TreeNode
---@return neap.TreeNode
function neap.bt.run_limit(count, child) end

---Runs its child with this probability, drawn each time that it starts, and else fails.
---@param probability neap.Probability
---@param child neap.TreeNode
---@return neap.TreeNode
function neap.bt.chance(probability, child) end

---`node` with a guard, which is checked before each of its ticks. When that does not hold, the node is halted and
---fails.
---@param guard neap.Guard
---@param node neap.TreeNode
---@return neap.TreeNode
function neap.bt.guard(guard, node) end

---A condition: all of `guards` hold.
---@param guards neap.Guard[]
---@return neap.TreeNode
function neap.bt.all(guards) end

---A condition: one or more of `guards` hold.
---@param guards neap.Guard[]
---@return neap.TreeNode
function neap.bt.any(guards) end

---A condition: none of `guards` holds.
---@param guards neap.Guard[]
---@return neap.TreeNode
function neap.bt.none(guards) end

---A condition: one or more of `guards` do not hold.
---@param guards neap.Guard[]
---@return neap.TreeNode
function neap.bt.not_all(guards) end

---`node` with a label for people to read, which is kept in a tree file.
---@param label string
---@param node neap.TreeNode
---@return neap.TreeNode
function neap.bt.label(label, node) end

---A leaf that does something: a function that gives a status on each tick, or a table of hooks.
---@param action neap.ActionSpec|fun(self: neap.Leaf, dt: number): neap.TreeStatus
---@return neap.TreeNode
function neap.bt.action(action) end

---A leaf that succeeds if `predicate` gives a true value, and else fails.
---@param predicate fun(self: neap.Leaf): any
---@return neap.TreeNode
function neap.bt.condition(predicate) end

---An action that runs as a task, and so can wait. It fails by returning "failure", and halting it cancels the task.
---@param body fun(self: neap.Leaf): any
---@return neap.TreeNode
function neap.bt.task(body) end

---A leaf from `bt.register`.
---@param name string
---@param params table<string, number|string|boolean>?
---@return neap.TreeNode
function neap.bt.leaf(name, params) end

---Runs for `seconds`, and then succeeds.
---@param seconds neap.TreeSeconds
---@param options neap.AfterOptions?
---@return neap.TreeNode
function neap.bt.wait(seconds, options) end

---Runs until the event is emitted, and succeeds on its next tick.
---@param event string
---@param options neap.TreeEventOptions?
---@return neap.TreeNode
function neap.bt.wait_event(event, options) end

---Emits an event, and succeeds.
---@param event string
---@param options neap.TreeEmitOptions?
---@return neap.TreeNode
function neap.bt.emit(event, options) end

---Runs another tree in this place, on the same blackboard.
---@param other neap.TreeDefinition|string A definition, its name, or the path of a tree file.
---@return neap.TreeNode
function neap.bt.subtree(other) end
