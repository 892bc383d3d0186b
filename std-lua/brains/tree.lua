-- The definitions of behaviour trees, and the agents that run them.

local check = require("core.check")
local compile = require("brains.compile")
local context = require("brains.context")
local definitions = require("core.definitions")
local failure = require("core.failure")
local link = require("brains.link")
local registry = require("brains.registry")
local roster = require("brains.roster")
local scope = require("core.scope")
local strict = require("core.strict")

local getmetatable = debug.getmetatable

local tree = {}

local ROSTER, INDEX, BOARD, LAST_STATUS = roster.ROSTER, roster.INDEX, 7, 8
tree.BOARD = BOARD

local FINISHED = { success = "success", failure = "failure" }

---Multiples of this fill the space from 0 to 1 evenly, however many there are.
local GOLDEN_FRACTION = (math.sqrt(5) - 1) / 2

---@class TreeRoster: Roster
---@field root NodeSpec
---@field interval? number
---@field program? Program Made when the first agent starts, by when the names in the tree must exist.
---@field linked? Linked What the program was compiled from.
---@field started integer How many agents it has had.
---@field leaf_class table
---@field selves table[] The `self` that each agent's bare functions share.
---@field statuses string[] "new" before the first tick.
---@field times number[] Each agent's clock, in seconds.
---@field unscaled_times number[]
---@field elapsed number[] Seconds since each one's last tick. Kept only with an interval.
---@field waits number[] Seconds until its next.
local COLUMNS = { "selves", "statuses", "times", "unscaled_times", "elapsed", "waits" }

---@type table<string, TreeRoster>
tree.by_name = {}

---@alias neap.TreeStatus "success"|"failure"|"running"

---One agent's run of a behaviour tree. Ending it halts its running actions.
---@class neap.Tree: neap.Handle
---@field status neap.TreeStatus|"halted" Of its last tick; at first "running". "halted" if ended while running.
---@field board table The blackboard.
local Tree = {}

local agent_class = scope.handle_class(
  "a behaviour tree",
  {
    stop = function(agent, first)
      local list, index = agent[ROSTER], roster.remove(agent)
      agent[LAST_STATUS] = FINISHED[list.statuses[index]] or "halted"
      return (context.close(list.selves[index], list.program:halt(index, 1, list.program.used, first)))
    end,
    retime = function(agent)
      local list, index = agent[ROSTER], agent[INDEX]
      if not index then return end
      roster.retime(agent)
      scope.retime(list.selves[index])
      for _, selves in ipairs(list.program.scopes) do
        if selves[index] then scope.retime(selves[index]) end
      end
    end,
  },
  Tree,
  {
    status = function(agent)
      local status = agent[INDEX] and agent[ROSTER].statuses[agent[INDEX]]
      return agent[LAST_STATUS] or FINISHED[status] or "running"
    end,
    board = function(agent) return agent[BOARD] end,
  }
)

local leaf_class = context.class("a leaf", {})

---@param name string
---@return NodeSpec
local function root_of(name)
  local list = tree.by_name[name] or name:find("%.json$") and tree.load(name)[1]
  return list and list.root or failure.raise("there is no tree named '%s'%s", name, strict.hint(name, tree.by_name))
end

---@param list TreeRoster
---@return Linked
function tree.link(list) return link(list.name, list.root, root_of, registry.resolve) end

---Compiles a definition as it is now. Its agents keep their places if its shape is as it was, and else are halted.
---@param list TreeRoster
---@return Failure?
function tree.build(list)
  local linked, old, first = tree.link(list), list.program, nil
  local is_reshaped = not old or linked.shape ~= list.linked.shape
  if old and is_reshaped then
    for index = 1, list.count do
      first = old:halt(index, 1, old.used, first)
    end
  end
  local program, make_loop = compile(list, linked.root, not is_reshaped and old and old.columns or {})
  list.program, list.linked, list.columns = program, linked, {}
  for position, name in ipairs(COLUMNS) do
    list.columns[position] = list[name]
  end
  for position, column in ipairs(program.columns) do
    list.columns[#COLUMNS + position] = column
  end
  roster.set_loops(list, { brains = make_loop })
  return first
end

---@param list TreeRoster
---@param holder table|false The scope that it ends with.
---@param board table
---@param owner table|false|nil
---@param node table|false|nil
---@return table
function tree.start(list, holder, board, owner, node)
  if not list.program then tree.build(list) end
  local agent = setmetatable({ "running", false, false, false, list, false, board, false }, agent_class)
  local index = roster.add(agent)
  list.selves[index], list.statuses[index] = context.new(leaf_class, agent, board, owner, node), "new"
  list.times[index], list.unscaled_times[index], list.elapsed[index] = 0, 0, 0
  list.waits[index], list.started = list.started * GOLDEN_FRACTION % 1 * (list.interval or 0), list.started + 1
  roster.retime(scope.adopt(holder, agent))
  return agent
end

---A kind of behaviour tree. Any number of agents can run one.
---@class neap.TreeDefinition
---@field name string For a tree that was loaded, its path.
local Definition = {}

---Starts an agent. It ticks once a frame, after every `update` and every machine, and starts over when it has finished.
---@param owner? neap.Owner The agent ends with it, and runs on its clock.
---@param board? table The blackboard, which is never copied. A new table by default.
---@return neap.Tree
function Definition:start(owner, board)
  return (tree.start(self[1], owner or scope.ambient, board or {}, owner, context.node_of(owner)))
end

local definition_class =
  strict.class("a tree's definition", Definition, { name = function(definition) return definition[1].name end })
check.define(
  "neap.TreeDefinition",
  "a tree's definition, from neap.bt.define",
  function(value) return getmetatable(value) == definition_class end
)

---@param name string
---@param root NodeSpec
---@param interval? number
---@return neap.TreeDefinition
function tree.define(name, root, interval)
  if tree.by_name[name] then failure.raise("neap.bt.define: there is already a tree named '%s'", name) end
  local list = roster.new("trees", name, definition_class)
  list.root, list.interval, list.started, list.leaf_class = root, interval, 0, leaf_class
  for _, column in ipairs(COLUMNS) do
    list[column] = {}
  end
  tree.by_name[name] = list
  return list.face
end

---@param list TreeRoster
local function rebuild(list) failure.rethrow(tree.build(list)) end

---Compiles all trees that have run again, as any may use any other. One that no longer links runs on as it was.
---@param first? Failure
---@return Failure?
function tree.rebuild_all(first)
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

---@param path string
local function reload_file(path)
  local list = tree.by_name[path]
  list.root, list.interval = require("brains.tree_file").read(path)
  failure.rethrow(tree.rebuild_all())
end

---@param path string
---@return neap.TreeDefinition
function tree.load(path)
  path = tree.by_name[path] and path or require("native.fs").normalize(path)
  if tree.by_name[path] then return tree.by_name[path].face end
  local definition = tree.define(path, require("brains.tree_file").read(path))
  definitions.files[path] = reload_file
  return definition
end

return tree
