-- The Scene view: the tree, the selection, and the selected node's sheet.

local components = require("core.components")
local fields = require("scene.fields")
local handles = require("inspector.objects.handles")
local native = require("native.scene")
local nodes = require("inspector.objects.nodes")
local sheet = require("inspector.objects.sheet")
local slots = require("scene.slots")

local scene = {}

local MOST_ROWS = 500

---The nodes whose children are listed.
---@type table<table, true>
local unfolded = setmetatable({}, { __mode = "k" })

---The node after `slot` among those that are not folded away, and its depth.
---@param slot integer
---@param depth integer
---@return integer?, integer
local function next_unfolded(slot, depth)
  local child = (slot == 0 or unfolded[slots.handles[slot]]) and native.first_child(slot)
  if child then return child, depth + 1 end
  while slot ~= 0 do
    local sibling = native.next_sibling(slot)
    if sibling then return sibling, depth end
    slot, depth = native.parent(slot), depth - 1
  end
  return nil, 0
end

---As `next_unfolded`, among the nodes that have `text` in their name, their mount or a component's type.
---@param text string
---@return fun(slot: integer): integer?, integer
local function next_matching(text)
  local function has(name) return name and name:lower():find(text, 1, true) end
  local kinds = {}
  for name, kind in pairs(components.by_name) do
    kinds[kind] = has(name)
  end
  local function matches(slot)
    local own = slots.extras[slot]
    if own and (has(own.name) or has(own.mount)) then return true end
    for _, instance in slots.each_component(slot) do
      if kinds[components.kind_of(instance)] then return true end
    end
    return false
  end
  return function(slot)
    local found = native.next_in_subtree(slot, 0)
    while found and not matches(found) do
      found = native.next_in_subtree(found, 0)
    end
    return found, 0
  end
end

---@param slot integer
---@param depth integer
---@param is_flat boolean
---@return table
local function row_of(slot, depth, is_flat)
  local node = slots.handles[slot] --[[@as table]]
  local name, traits = nodes.describe(slot)
  local row = { id = nodes.id(node), depth = depth, name = name or table.remove(traits, 1) or "node" }
  row.traits, row.is_shown = table.concat(traits, ", "), select(2, native.inherited(slot))
  if not is_flat and native.first_child(slot) then row.is_open = unfolded[node] or false end
  return row
end

---Some rows of the tree, counted from 0. It only counts the others, so a scene of any size is quick.
---@param arguments { first: integer, count: integer, search: string? }
---@return table
function scene.tree(arguments)
  local search, selected = (arguments.search or ""):lower(), nodes.selected()
  local step, wanted = search == "" and next_unfolded or next_matching(search), selected and selected[0]
  local first, rows, total, selected_row = arguments.first or 0, {}, 0, nil
  local last = first + math.min(arguments.count or MOST_ROWS, MOST_ROWS) - 1
  local slot, depth = step(0, -1)
  while slot do
    if total >= first and total <= last then rows[#rows + 1] = row_of(slot, depth, search ~= "") end
    if slot == wanted then selected_row = total end
    total, slot, depth = total + 1, step(slot, depth)
  end
  return { rows = rows, total = total, nodes = native.count(), selected_row = selected_row }
end

---@param arguments { id: integer, is_open: boolean }
function scene.unfold(arguments)
  local node = nodes.find(arguments.id)
  if node then unfolded[node] = arguments.is_open or nil end
end

---Selects a node by its id, its slot or its address, or none, and unfolds the way to it. Gives its address.
---@param arguments { id: integer?, slot: integer?, address: Address? }
---@return Address?
function scene.select(arguments)
  local node = nodes.find(arguments.id) or slots.handles[arguments.slot] or nil
  node = node or arguments.address and nodes.at(arguments.address)
  nodes.select(node)
  if not node then return nil end
  local above = native.parent(node[0])
  while above ~= 0 do
    unfolded[slots.handles[above]], above = true, native.parent(above)
  end
  return (nodes.address(node[0]))
end

local LEFT_OUT, IN_SPACE = { alive = true, scale = true }, { z = true, pitch = true, yaw = true, scale_z = true }
local IS_PART = {}
for _, part in ipairs(nodes.PARTS) do
  IS_PART[part.name] = true
end

---@param rows Sheet
---@param node table
local function add_own_fields(rows, node)
  local is_flat = not slots.space_poses
  for _, member in ipairs(sheet.members_of["neap.Node"]) do
    local name = member.name
    if not (member.is_function or IS_PART[name] or LEFT_OUT[name] or IN_SPACE[name] and is_flat) then
      local is_settable = name ~= "parent" and (fields.setters[name] or not fields.getters[name]) and true
      local row = sheet.add_member(rows, node, member, "selected", is_settable or false)
      if row and is_flat and (name == "x" or name == "y") then row.editor.step = 1 end
    end
  end
end

---The selected node's components, fields and parts. Nil if none is selected, or it has been destroyed.
---@param arguments { flipped: string[]? }
---@return table?
function scene.sheet(arguments)
  local node, rows = nodes.selected(), sheet.new(arguments.flipped)
  if not node then return nil end
  local list, counts = node:components(), {}
  for index = 1, math.min(#list, sheet.MOST_ENTRIES) do
    local name = components.kind_of(list[index]).name
    counts[name] = (counts[name] or 0) + 1
    sheet.add(rows, { name = name, key = counts[name] .. name, is_open = true }, function()
      sheet.add_behaviour(rows, list[index], ("selected:components()[%d]"):format(index))
      handles.add_owned(rows, list[index])
    end)
  end
  sheet.add_rest(rows, #list - sheet.MOST_ENTRIES)
  sheet.add(rows, { name = "node", is_open = true }, function()
    add_own_fields(rows, node)
    handles.add_owned(rows, node)
  end)
  for _, part in ipairs(nodes.PARTS) do
    if nodes.has_part(node[0], part.name) then
      local function fill() sheet.add_declared(rows, node[part.name], part.type, "selected." .. part.name) end
      sheet.add(rows, { name = part.name, is_open = true }, fill)
    end
  end
  return { id = nodes.id(node), slot = node[0], title = nodes.title(node[0]), rows = rows.rows }
end

return scene
