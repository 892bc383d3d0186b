-- A tree as the editor holds it: a flat list in which a node is followed by its guard's nodes, then its children's.
--
-- The first row stands for the tree itself, and has the root as its child. Rows hold whatever a file says, right or
-- wrong, so that a mistake can be shown on its node.

local data = require("core.data")
local nodes = require("brains.nodes")
local tree_file = require("brains.tree_file")

local rows = {}

---@class TreeRow
---@field kind string The node's `type`.
---@field parent integer An earlier row; 0 for the first, and for a node that is not connected.
---@field is_guard? boolean Whether it is its parent's guard, and not a child.
---@field weight? number Its item of its parent's `weights`, which moves with it.
---@field fields? table<string, any> Its other keys.
---@field code? string Where the function of a leaf that is written in Lua begins.

---@param value any
---@return boolean
local function is_object(value) return type(value) == "table" and value[1] == nil end

---@param list any
---@param accepts fun(item: any): boolean
---@return boolean
local function is_list_of(list, accepts)
  if type(list) ~= "table" or list[1] == nil and next(list) then return false end
  for _, item in ipairs(list) do
    if not accepts(item) then return false end
  end
  return true
end

local function is_number(value) return type(value) == "number" end

---@param body any
---@return string?
local function place_of(body)
  if data.is_plain(body) then body = body.update or body.enter or body.exit end
  local info = type(body) == "function" and debug.getinfo(body, "S")
  return info and ("%s:%d"):format(info.source:match("^@(.*)") or info.short_src, info.linedefined) or nil
end

---@param root any A node's spec, or what a file has in its place.
---@param interval? number
---@param is_spec boolean
---@return TreeRow[]
function rows.flatten(root, interval, is_spec)
  local list = { { kind = "tree", parent = 0, fields = interval and { interval = interval } } }

  local function add(object, row, depth)
    if #list > nodes.MAX_NODES or depth > 2 * nodes.MAX_DEPTH then
      error(("a tree has at most %d nodes, nested %d deep"):format(nodes.MAX_NODES, nodes.MAX_DEPTH), 0)
    end
    local fields, keys = {}, tree_file.KEYS_OF[object.type] or { child = true, children = true }
    for key, value in pairs(object) do
      fields[key] = value
    end
    ---Moves a key out of the fields if it is what it should be.
    local function take(key, is_fit)
      if not is_fit then return nil end
      fields[key] = nil
      return object[key]
    end
    row.kind = take("type", type(object.type) == "string") or ""
    row.code = place_of(take("body", is_spec))
    take("params", keys.params and type(object.params) == "table" and not next(object.params))
    local guard = take("guard", is_object(object.guard))
    local children = take("children", keys.children and is_list_of(object.children, is_object))
      or { (take("child", keys.child and is_object(object.child))) }
    local has_weights = keys.weights and is_list_of(object.weights, is_number) and #object.weights == #children
    local weights = take("weights", has_weights) or {}
    row.fields, list[#list + 1] = next(fields) and fields or nil, row
    local own = #list
    if guard then add(guard, { parent = own, is_guard = true }, depth + 1) end
    for position, child in ipairs(children) do
      add(child, { parent = own, weight = weights[position] }, depth + 1)
    end
  end

  if not is_object(root) then return list end
  add(root, { parent = 1 }, 1)
  return list
end

---What a file would have for each row. The first is `{ child = root, interval = seconds }`.
---@param list TreeRow[]
---@return table[]
function rows.objects(list)
  local objects, weights = {}, {}
  for index, row in ipairs(list) do
    local object, parent = data.copy(row.fields or {}), objects[row.parent]
    local keys = index == 1 and { child = true } or tree_file.KEYS_OF[row.kind] or {}
    objects[index], object.type = object, row.kind ~= "" and row.kind or object.type
    if keys.children and object.children == nil then object.children = {} end
    if parent and row.is_guard then
      parent.guard = object
    elseif parent and type(parent.children) == "table" then
      table.insert(parent.children, object)
      weights[parent] = weights[parent] or {}
      table.insert(weights[parent], row.weight or 1)
      if row.weight and parent.type == "random_selector" then parent.weights = weights[parent] end
    elseif parent then
      parent.child = object
    end
  end
  return objects
end

---A short text that is equal for two trees whose rows stand for the same nodes.
---@param root NodeSpec
---@return string
function rows.shape(root)
  local parts = {}
  for index, row in ipairs(rows.flatten(root, nil, false)) do
    local fields = row.fields or {}
    local name = fields.name or fields.tree or fields.event
    parts[index] = ("%q %d %s %q"):format(row.kind, row.parent, row.is_guard, type(name) == "string" and name or "")
  end
  return require("native.game_folder").digest(table.concat(parts))
end

return rows
