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
---A tree with more rows than this is listed anew less often than in each frame, so that its size costs little.
local NODES_PER_LOOK = 4000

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

---All rows of the tree, as of some frames ago if the scene is large.
---@class Listing
---@field search string
---@field nodes table[]
---@field depths integer[]
---@field total integer
---@field selected_row? integer
---@field debt integer How many nodes were looked at for it, less `NODES_PER_LOOK` for each use since.

---@type Listing
local listing = { search = "", nodes = {}, depths = {}, total = 0, debt = 0 }

---@param search string
local function list_rows(search)
  local step, selected = search == "" and next_unfolded or next_matching(search), nodes.selected()
  local listed, depths, total, selected_row = listing.nodes, listing.depths, 0, nil
  local slot, depth = step(0, -1)
  while slot do
    if slots.handles[slot] == selected then selected_row = total end
    total = total + 1
    listed[total], depths[total] = slots.handles[slot], depth
    slot, depth = step(slot, depth)
  end
  listing.search, listing.total, listing.selected_row = search, total, selected_row
  listing.debt = search == "" and total or native.count()
end

---@param node table
---@param depth integer
---@return table
local function row_of(node, depth)
  local row, slot = { id = nodes.id(node), depth = depth, name = "destroyed", traits = "", is_shown = false }, node[0]
  if not slot then return row end
  local name, traits = nodes.describe(slot)
  row.name = name or table.remove(traits, 1) or "node"
  row.traits, row.is_shown = table.concat(traits, ", "), select(2, native.inherited(slot))
  if listing.search == "" and native.first_child(slot) then row.is_open = unfolded[node] or false end
  return row
end

---Some rows of the tree, counted from 0.
---@param arguments { first: integer?, count: integer?, search: string? }
---@return table
function scene.tree(arguments)
  local search, first, rows = (arguments.search or ""):lower(), math.max(arguments.first or 0, 0), {}
  listing.debt = listing.debt - NODES_PER_LOOK
  if listing.debt <= 0 or search ~= listing.search then list_rows(search) end
  for index = first + 1, math.min(first + math.min(arguments.count or MOST_ROWS, MOST_ROWS), listing.total) do
    rows[#rows + 1] = row_of(listing.nodes[index], listing.depths[index])
  end
  return { rows = rows, total = listing.total, nodes = native.count(), selected_row = listing.selected_row }
end

---@param arguments { id: integer, is_open: boolean }
function scene.unfold(arguments)
  local node = nodes.find(arguments.id)
  if node then unfolded[node] = arguments.is_open or nil end
  listing.debt = 0
end

---Selects a node by its id, its slot or its address, or none, and unfolds the way to it. Gives its address.
---@param arguments { id: integer?, slot: integer?, address: Address? }
---@return Address?
function scene.select(arguments)
  local node = nodes.find(arguments.id) or slots.handles[arguments.slot] or nil
  node = node or arguments.address and nodes.at(arguments.address)
  nodes.select(node)
  listing.debt = 0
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
