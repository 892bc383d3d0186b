-- When a statement runs again it makes its tables and closures again. Each is the twin of the one
-- that a retired run put in the same place, if there is one. The old object then stays in use, and
-- the new one only tells what it should hold.

jit.off(true, true)

local history = require("reload.history")
local internals = require("reload.internals")
local limits = require("reload.limits")
local places = require("reload.places")

---The fields that name an entry of a list, in order of preference.
local NAMING_FIELDS = { "id", "name", "key", 1 }

local function describe(value)
  local kind = type(value)
  return (kind == "string" or kind == "number" or kind == "boolean") and kind .. tostring(value) or kind
end

local function content_of(fields)
  local parts = {}
  for key, value in next, fields do
    parts[#parts + 1] = describe(key) .. "=" .. describe(value)
  end
  table.sort(parts)
  return table.concat(parts, ",")
end

local function name_of(fields)
  for _, key in ipairs(NAMING_FIELDS) do
    local name = fields[key]
    if type(name) == "string" or (type(name) == "number" and key ~= 1) then return describe(name) end
  end
end

---@class reload.Twins
---@field of table The old twin of each new object that has one.
---@field package fresh table<any, true>
---@field package is_taken table<any, true>
---@field package pending any[] New objects whose contents are still to be looked through.
local Twins = {}
Twins.__index = Twins

function Twins:is_free(new, old)
  return self.fresh[new] and not self.of[new] and type(new) == type(old) and not self.is_taken[old]
end

function Twins:link(new, old)
  self.of[new], self.is_taken[old] = old, true
  self.pending[#self.pending + 1] = new
end

---Closures are twins if they have the same code and their cells are the same or twins.
function Twins:offer_closure(new, old)
  if not rawequal(internals.proto_of(new), internals.proto_of(old)) then return end
  local is_twin = true
  for index = 1, math.huge do
    local cell, old_cell = internals.cell_of(new, index), internals.cell_of(old, index)
    if not cell then break end
    self:offer(cell, old_cell)
    is_twin = is_twin and rawequal(self.of[cell] or cell, old_cell)
  end
  if is_twin then
    self.of[new], self.is_taken[old] = old, true
  end
end

function Twins:offer(new, old)
  if rawequal(new, nil) or not self:is_free(new, old) then return end
  if type(new) == "function" then
    self:offer_closure(new, old)
  elseif history.is_orphan(old) and places.copy(new, limits.TABLE_ENTRIES) then
    self:link(new, old)
  end
end

---Pairs the tables in two versions of a list by content, then by name, and the rest in order, so that
---an entry stays itself when another is put before it.
function Twins:offer_entries(news, olds)
  for _, signature_of in ipairs({ content_of, name_of, function() return "" end }) do
    local waiting = {}
    for index = #olds, 1, -1 do
      local old = olds[index]
      local is_candidate = type(old) == "table" and not self.is_taken[old] and history.is_orphan(old)
      local signature = is_candidate and signature_of(history.maker(old, "was").made[old])
      if signature then table.insert(places.row(waiting, signature), old) end
    end
    for _, new in ipairs(next(waiting) and news or {}) do
      local is_candidate = type(new) == "table" and self.fresh[new] and not self.of[new]
      local fields = is_candidate and places.copy(new, limits.TABLE_ENTRIES)
      local olds_alike = fields and waiting[signature_of(fields) or false]
      if olds_alike then self:offer(new, table.remove(olds_alike)) end
    end
  end
end

---Looks for twins among the values that go into places of the old object `object`.
---@param values table By key.
function Twins:offer_all(object, values)
  local indices, keys = {}, {}
  for key, value in next, values do
    if self.fresh[value] then table.insert(places.is_index(key) and type(value) == "table" and indices or keys, key) end
  end
  for _, key in ipairs(keys) do
    for _, old in ipairs(history.retired_values(object, self.of[key] or key)) do
      self:offer(values[key], old)
    end
  end
  if not indices[1] or not history.records[object] then return end

  local news, olds, old_indices = {}, {}, {}
  table.sort(indices)
  for position, index in ipairs(indices) do
    news[position] = values[index]
  end
  -- A statement that writes one entry replaces the one that was there. One that writes more may have moved them.
  for key in next, indices[2] and history.keys(object) or { [indices[1]] = true } do
    if places.is_index(key) then old_indices[#old_indices + 1] = key end
  end
  table.sort(old_indices)
  for _, index in ipairs(old_indices) do
    for _, old in ipairs(history.retired_values(object, index)) do
      olds[#olds + 1] = old
    end
  end
  self:offer_entries(news, olds)
end

---The old twin of each new object that has one.
---@param fresh table<any, true> What the statement made.
---@param objects any[] The objects that it wrote to, in order.
---@param values reload.PlaceMap What it wrote.
---@return table
return function(fresh, objects, values)
  local twins = setmetatable({ of = {}, fresh = fresh, is_taken = {}, pending = {} }, Twins)
  for _, object in ipairs(objects) do
    twins:offer_all(object, values[object])
  end
  for _, new in ipairs(twins.pending) do
    twins:offer_all(twins.of[new], (assert(places.copy(new))))
  end
  return twins.of
end
