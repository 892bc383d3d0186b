-- A node's handle. Reading or writing its pose is a load or store in shared memory: the chains of
-- comparisons below fold away in compiled code, where the key is a constant.

local bit = require("bit")
local check = require("core.check")
local clock = require("core.clock")
local failure = require("core.failure")
local fields = require("scene.fields")
local methods = require("scene.methods")
local scope = require("core.scope")
local slots = require("scene.slots")
local stock = require("core.stock")
local strict = require("core.strict")

local band, rshift = bit.band, bit.rshift
local handles, marks, page_marks = slots.handles, slots.marks, slots.page_marks
-- A slot is multiplied before it is masked: the other way round, compiled code goes back to doubles and out again.
local STRIDE, ROW_MASK, STRIDE_BITS = slots.STRIDE, slots.MASK * slots.STRIDE, math.log(slots.STRIDE, 2)
local PAGE_SHIFT = STRIDE_BITS + slots.PAGE_BITS
local xs, ys, rotations = slots.poses, slots.poses + 1, slots.poses + 2
local x_scales, y_scales, alphas = slots.poses + 3, slots.poses + 4, slots.poses + 5
local getters, setters = fields.getters, fields.setters

-- stylua: ignore
local POSE = {
  x = true, y = true, rotation = true, scale_x = true, scale_y = true, alpha = true,
  z = true, pitch = true, yaw = true, scale_z = true, scale = true,
}
local SPACE_STRIDE, SPACE_MASK = slots.SPACE_STRIDE, slots.MASK * slots.SPACE_STRIDE

---@param key any
local function refuse_dead(key) failure.raise("the node has been destroyed, so '%s' cannot be used", tostring(key)) end

---@param node table
---@param key any
---@return any
local function read_other(node, key)
  local slot, method = node[0], methods[key]
  if not slot then
    if key == "alive" then return false end
    if key ~= "destroy" then refuse_dead(key) end
  end
  if method then return method end
  local get = getters[key]
  if get then return (get(slot)) end
  return require("space.methods")[key] or strict.unknown("a node", key, POSE, getters, methods)
end

---@param node table
---@param key any
---@param value any
local function write_other(node, key, value)
  local slot, set = node[0], setters[key]
  if not slot then refuse_dead(key) end
  if POSE[key] then fields.checkers[key](value) end
  if not set then
    if getters[key] or methods[key] then failure.raise("'%s' of a node is read-only", key) end
    strict.unknown("a node", key, POSE, setters)
  end
  fields.checkers[key](value)
  set(slot, value)
end

local Node = { __metatable = "a node", __ranges = check.ranges("neap.Node") }

function Node.__index(node, key)
  local slot = node[0]
  if slot then
    if key == "x" then return xs[band(slot * STRIDE, ROW_MASK)] end
    if key == "y" then return ys[band(slot * STRIDE, ROW_MASK)] end
    if key == "rotation" then return rotations[band(slot * STRIDE, ROW_MASK)] end
    if key == "scale_x" then return x_scales[band(slot * STRIDE, ROW_MASK)] end
    if key == "scale_y" then return y_scales[band(slot * STRIDE, ROW_MASK)] end
    if key == "alpha" then return alphas[band(slot * STRIDE, ROW_MASK)] end
    local rest = slots.space_poses
    local place = rest and (key == "z" and 0 or key == "pitch" and 1 or key == "yaw" and 2 or key == "scale_z" and 3)
    if place then return rest[band(slot * SPACE_STRIDE, SPACE_MASK) + place] end
  end
  return (read_other(node, key))
end

function Node.__newindex(node, key, value)
  local slot = node[0]
  local column = key == "x" and xs
    or key == "y" and ys
    or key == "rotation" and rotations
    or key == "scale_x" and x_scales
    or key == "scale_y" and y_scales
    or key == "alpha" and alphas
  if column and slot and type(value) == "number" and value - value == 0 then
    local row = band(slot * STRIDE, ROW_MASK)
    column[row], marks[rshift(row, STRIDE_BITS)], page_marks[rshift(row, PAGE_SHIFT)] = value, 1, 1
    return
  end
  local rest = slots.space_poses
  local place = rest and (key == "z" and 0 or key == "pitch" and 1 or key == "yaw" and 2 or key == "scale_z" and 3)
  if place and slot and type(value) == "number" and value - value == 0 then
    local row = band(slot * STRIDE, ROW_MASK)
    rest[band(slot * SPACE_STRIDE, SPACE_MASK) + place] = value
    marks[rshift(row, STRIDE_BITS)], page_marks[rshift(row, PAGE_SHIFT)] = 1, 1
  else
    write_other(node, key, value)
  end
end

function Node.__pairs() return next, {} end

function Node.__show(node) return node[0] and "a node" or "a destroyed node" end

function Node.__tostring(node)
  local name = node[0] and node.name
  return ("%s: %s"):format(node[0] and "node" or "destroyed node", name or ("%p"):format(node))
end

---@type ScopeTraits
Node.__scope = {
  is_open = function(node) return node[0] end,
  rate = function(node) return node[0] and slots.rate(node[0]) end,
}

function Node.__own(owner, node) scope.tie(owner, node, methods.destroy) end

local nodes = {}

---Whether a value is the handle of a node, living or destroyed.
---@param value any
---@return boolean
function nodes.is_node(value) return debug.getmetatable(value) == Node end

---A node, also one that has been destroyed.
---@alias neap.AnyNode neap.Node
check.define("neap.AnyNode", "a node", nodes.is_node)
check.define(
  "neap.Node",
  "a node that is alive",
  function(value) return debug.getmetatable(value) == Node and handles[value[0]] == value end
)

local spare_handles = stock.new(1, 0)
nodes.spare_handles, nodes.POSE = spare_handles, POSE

---The frame in which the scene last grew, and the slot at which that frame's growth is worth a collection.
local growing_frame, slot_to_collect_at = -1, 0
---The slots between two such collections, which aim to find this share of the heap to be garbage.
local stride, GARBAGE_SHARE = 0, 1 / 8

---Specs leave more garbage than their nodes keep, and the collector would let it double the heap. A frame
---that grows the scene by a large part is a load, which can afford full collections along the way.
---@param slot integer One that has never been used.
local function note_growth(slot)
  local least_stride = math.max(2048, slot / 16)
  if growing_frame ~= clock.frame then
    growing_frame, stride = clock.frame, least_stride
  elseif slot >= slot_to_collect_at then
    local before = collectgarbage("count")
    collectgarbage()
    -- Where nodes keep much, as those with tweens do, a collection costs more and gains less, so it comes later.
    local garbage_share = math.max(1 - collectgarbage("count") / before, GARBAGE_SHARE / 4)
    stride = math.max(least_stride, stride * GARBAGE_SHARE / garbage_share)
    -- Such a frame can be long, but not endless: there are only so many slots.
    require("native.frame").beat()
  else
    return
  end
  slot_to_collect_at = slot + stride
end

---Makes the handle of a node that the host has just made.
---@param slot integer
---@return neap.Node
function nodes.new_handle(slot)
  if handles[slot] == nil then note_growth(slot) end
  local node = stock.take(spare_handles, slot)
  node[0], handles[slot], slots.components[slot] = slot, node, false
  return setmetatable(node, Node)
end

return nodes
