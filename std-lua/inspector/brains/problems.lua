-- What is wrong with a tree in the editor, node by node, in the words of the engine's own reader and linker.

local bt = require("neap.bt")
local link = require("brains.link")
local nodes = require("brains.nodes")
local registry = require("brains.registry")
local rows = require("inspector.brains.rows")
local strict = require("core.strict")
local tree = require("brains.tree")
local tree_file = require("brains.tree_file")

---@class TreeProblem
---@field row integer
---@field message string
---@field is_fatal boolean Whether the file could not be read. Others are about what scripts and other files provide.

---It can stand anywhere, so a node is read without its guard and children.
local STAND_IN = bt.all({})
local function stand_in() return STAND_IN end

---@param text string
---@param prefix string
---@return string
local function after(text, prefix)
  local _, last = text:find(prefix, 1, true)
  return text:sub((last or 0) + 1)
end

---As the engine finds a subtree, but without defining one.
---@return fun(name: string): NodeSpec
local function root_finder()
  local roots = {}
  return function(name)
    local folder, list = require("native.game_folder"), tree.by_name[name]
    local bytes = not list and not roots[name] and name:find("%.json$") and folder.read(name)
    roots[name] = roots[name] or list and list.root or bytes and tree_file.read(name, bytes)
    return roots[name] or error(("there is no tree named '%s'%s"):format(name, strict.hint(name, tree.by_name)), 0)
  end
end

---@param name string The tree's.
---@param list TreeRow[]
---@return TreeProblem[]
return function(name, list)
  local objects, root_of, problems = rows.objects(list), root_finder(), {}
  local is_connected, in_test, subtrees = { true }, {}, {}

  ---@return string?
  local function link_problem(root, find_root)
    local ok, message = pcall(link, name, root, find_root, registry.resolve)
    return not ok and after(tostring(message), ("the tree '%s': "):format(name)) or nil
  end

  ---@return string? message, boolean? is_fatal
  local function problem_of(object, is_test)
    local keys = tree_file.KEYS_OF[object.type]
    if keys and keys.child and object.child == nil then return "it needs a child", true end
    local ok, node = pcall(tree_file.read_node, name, "node", object, stand_in)
    if not ok then return after(tostring(node), name .. ": node: "), true end
    if is_test and not pcall(bt.guard, node, STAND_IN) then
      return "only a condition can stand here: a registered one, all, any, none, not_all, or the invert of one", true
    end
    local spec = nodes.spec(node)
    if spec.type == "leaf" then return link_problem(is_test and { type = "all", children = { spec } } or spec) end
    if spec.type ~= "subtree" then return nil end
    if subtrees[spec.tree] == nil then subtrees[spec.tree] = link_problem(spec, root_of) or false end
    return subtrees[spec.tree] or nil
  end

  for index = 2, #list do
    local row = list[index]
    local above = list[row.parent] and list[row.parent].kind
    is_connected[index] = is_connected[row.parent]
    in_test[index] = row.is_guard or nodes.TESTS[above] or above == "invert" and in_test[row.parent]
    local message, is_fatal = problem_of(objects[index], in_test[index])
    if row.parent == 0 then message = "it is not connected, so it is left out of the file" end
    if message then
      problems[#problems + 1] = { row = index, message = message, is_fatal = is_fatal and is_connected[index] or false }
    end
  end
  for _, problem in ipairs(problems) do
    if is_connected[problem.row] then return problems end
  end

  -- What is left is about the tree as a whole: its settings, and the limits on its size.
  local function read_whole()
    if not objects[1].child then error("it needs a root node", 0) end
    return (tree_file.read(name, tree_file.text(objects[1].child, objects[1].interval)))
  end
  local ok, root = pcall(read_whole)
  local message = not ok and after(tostring(root), name .. ": ") or link_problem(root, root_of)
  if message then table.insert(problems, 1, { row = 1, message = message, is_fatal = not ok }) end
  return problems
end
