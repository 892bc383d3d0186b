-- What the Trees view asks of the running game. Its files are in `inspector.tree_files`.

local agents = require("inspector.brains.agents")
local definitions = require("core.definitions")
local folder = require("native.game_folder")

local trees = {}

---The watched agent, by which its successor is known: a state starts its tree anew each time that it is entered.
---@type { id: integer, board: table, owner: any }?
local followed

---Every defined tree. `revision` changes when it is reloaded.
function trees.list()
  local rows = {}
  for position, list in ipairs(agents.rosters("trees")) do
    local is_file = definitions.files[list.name] ~= nil and folder.has(list.name)
    rows[position] = { name = list.name, is_file = is_file, revision = agents.number(list.root) }
  end
  return rows
end

function trees.palette() return require("inspector.brains.palette")() end

---A defined tree as the game has it.
---@param arguments { name: string }
function trees.open(arguments)
  local rows, list = require("inspector.brains.rows"), require("brains.tree").by_name[arguments.name]
  if not list then error(("there is no tree named '%s'"):format(arguments.name), 0) end
  return { rows = rows.flatten(list.root, list.interval, true), stamp = "", shape = rows.shape(list.root) }
end

---@param arguments { name: string, rows: TreeRow[] }
function trees.check(arguments) return require("inspector.brains.problems")(arguments.name, arguments.rows) end

---The definitions that run a tree, also as a subtree.
---@param name string
---@return TreeRoster[]
local function users(name)
  local lists = {}
  for _, list in ipairs(agents.rosters("trees")) do
    if list.linked and list.linked.sources[name] then lists[#lists + 1] = list end
  end
  return lists
end

---@param agent table
---@param list TreeRoster
---@param index integer
---@return string, string
local function describe(agent, list, index)
  local self = list.selves[index]
  return agents.title(agent, rawget(self, "owner"), rawget(self, "node")), agent.status
end

---@param arguments { name: string, from: integer, count: integer }
function trees.agents(arguments) return (agents.page(users(arguments.name), arguments, describe)) end

---@param name string
---@param board table
---@param owner any
---@return table?
local function successor(name, board, owner)
  local BOARD = require("brains.tree").BOARD
  for _, list in ipairs(users(name)) do
    for index = 1, list.count do
      local agent = list.agents[index]
      if agent and rawequal(agent[BOARD], board) and rawequal(rawget(list.selves[index], "owner"), owner) then
        return agent
      end
    end
  end
end

function trees.hide()
  local watch = package.loaded["inspector.brains.watch"]
  if watch then watch.stop() end
  followed = nil
end

---The status of the nodes of the tree `name` for an agent, which is watched from now until `hide`. Once that has ended,
---it is the next one with the same owner and blackboard, and nil while there is none.
---@param arguments { name: string, id: integer }
function trees.watch(arguments)
  local agent = agents.find(arguments.id, "program")
  if not agent and followed and followed.id == arguments.id then
    agent = successor(arguments.name, followed.board, followed.owner)
  end
  if not agent then return nil end
  local list, index = agents.place(agent)
  followed = { id = agents.number(agent), board = agent.board, owner = rawget(list.selves[index], "owner") }
  local answer = require("inspector.brains.watch").look(agent, arguments.name) --[[@as table]]
  answer.id, answer.title = followed.id, describe(agent, list, index --[[@as integer]])
  return answer
end

return trees
