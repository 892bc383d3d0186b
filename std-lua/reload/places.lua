-- A place is somewhere that holds a value: an object and a key. The object is a table or a cell (a
-- local that functions share). Access is raw, so no code of the game's runs.

jit.off(true, true)

local internals = require("reload.internals")

local get_cell, set_cell = internals.get_cell, internals.set_cell

local places = {}

---The key of a cell's value.
local VALUE = {}
---The key of a table's metatable.
local METATABLE = {}
---Stands for nil where a table must tell it from no entry.
local NIL = {}
places.VALUE, places.METATABLE = VALUE, METATABLE

---An empty table that stands for any number of them.
places.NONE = setmetatable({}, { __newindex = function() error("places.NONE must stay empty") end })

---@alias reload.PlaceMap table<any, table<any, any>> Something for each place, by object and then key.

function places.get(object, key)
  if rawequal(key, VALUE) then return get_cell(object) end
  if rawequal(key, METATABLE) then return debug.getmetatable(object) end
  return rawget(object, key)
end

function places.set(object, key, value)
  if rawequal(key, VALUE) then
    set_cell(object, value)
  elseif rawequal(key, METATABLE) then
    debug.setmetatable(object, value)
  else
    rawset(object, key, value)
  end
end

function places.box(value)
  if type(value) == "nil" then return NIL end
  return value
end

function places.unbox(boxed)
  if rawequal(boxed, NIL) then return nil end
  return boxed
end

function places.is_same(a, b)
  return rawequal(a, b) or (type(a) == "number" and type(b) == "number" and a ~= a and b ~= b)
end

---Whether a key is a position in a list.
function places.is_index(key) return type(key) == "number" and key >= 1 and key % 1 == 0 end

---`map[object]`, made if need be.
---@param map reload.PlaceMap
---@return table
function places.row(map, object)
  local row = map[object]
  if not row then
    row = {}
    map[object] = row
  end
  return row
end

---`owner[field]`, which is given a table of its own if it was `places.NONE`.
---@return table
function places.own(owner, field)
  local value = owner[field]
  if value == places.NONE then
    value = {}
    owner[field] = value
  end
  return value
end

---The values of all an object's places, by key. Nil if there are more than `limit`.
---@param limit? number
---@return table?
function places.copy(object, limit)
  if type(object) ~= "table" then return { [VALUE] = get_cell(object) } end
  local copy, room = {}, limit or math.huge
  for key, value in next, object do
    room = room - 1
    if room < 0 then return nil end
    copy[key] = value
  end
  copy[METATABLE] = debug.getmetatable(object)
  return copy
end

---The keys at which two copies differ.
---@return any[]
function places.differences(before, after)
  local keys = {}
  for key, value in next, before do
    if not places.is_same(value, after[key]) then keys[#keys + 1] = key end
  end
  for key in next, after do
    if rawequal(before[key], nil) then keys[#keys + 1] = key end
  end
  return keys
end

return places
