-- When a statement runs again it makes its tables and closures again. Each is the twin of the one
-- that a retired run put in the same place, if there is one. The old object then stays in use, and
-- the new one only tells what it should hold.

jit.off(true, true)

local history = require("reload.history")
local internals = require("reload.internals")
local limits = require("reload.limits")
local places = require("reload.places")
local program = require("reload.program")

local NONE = places.NONE

---The fields that name an entry of a list, in order of preference.
local NAMING_FIELDS = { "id", "name", "key", 1 }

---The key under which an index has the number of entries that it covers.
local COUNT = {}

local IS_SCALAR = { string = true, number = true, boolean = true }

local function describe(value) return IS_SCALAR[type(value)] and type(value) .. tostring(value) or type(value) end

local function content_of(fields)
  local parts = {}
  for key, value in next, fields do
    if not rawequal(key, places.METATABLE) then parts[#parts + 1] = describe(key) .. "=" .. describe(value) end
  end
  table.sort(parts)
  return table.concat(parts, ",")
end

local function name_of(fields)
  for _, key in ipairs(NAMING_FIELDS) do
    if type(rawget(fields, key)) == "string" then return describe(rawget(fields, key)) end
  end
  -- It comes last because it is often counted out as the list is built.
  if type(rawget(fields, "id")) == "number" then return describe(rawget(fields, "id")) end
end

local function alike() return "" end

local function first_fields(old) return history.records[old].maker.made[old] end

---Whether two tables have the same plain values, which is how most entries of an edited list are known.
local function has_same_scalars(new, fields)
  for key, value in next, new do
    if IS_SCALAR[type(value)] and not rawequal(value, fields[key]) then return false end
  end
  for key, value in next, fields do
    if IS_SCALAR[type(value)] and rawequal(rawget(new, key), nil) then return false end
  end
  return true
end

---@class reload.Twins
---@field of table The old twin of each new object that has one.
---@field package reload reload.Reload
---@field package fresh table<any, true>
---@field package is_taken table<any, true>
---@field package pending any[] New objects whose contents are still to be looked through, and their copies.
local Twins = {}
Twins.__index = Twins

function Twins:is_single(new) return self.fresh[new] and not self.of[new] end

function Twins:is_free(old) return not self.is_taken[old] and history.is_orphan(old) end

---The cells of a closure by name.
local function cells_of(closure)
  local proto, cells = assert(internals.proto_of(closure)), {}
  for index = 1, math.huge do
    local name = internals.upvalue(proto, index)
    if not name then break end
    cells[name] = internals.cell_of(closure, index)
  end
  return cells
end

---Closures of one function are twins if their cells are the same or twins.
function Twins:offer_closure(new, old)
  local proto, old_proto = internals.proto_of(new), internals.proto_of(old)
  local version, old_version = program.versions[proto], program.versions[old_proto]
  if not (version and old_version and version.identity == old_version.identity) then return end
  local old_cells, is_twin = cells_of(old), true
  for name, cell in next, cells_of(new) do
    self:offer(cell, old_cells[name])
    is_twin = is_twin and (not old_cells[name] or rawequal(self.of[cell] or cell, old_cells[name]))
  end
  if not is_twin then return end
  self.is_taken[old] = true
  if rawequal(proto, old_proto) then
    self.of[new] = old
  else
    -- The old one lacked a local for the new code. The new one has it, and the old one's state.
    self.reload.moves[old] = new
  end
end

function Twins:offer(new, old)
  if not self:is_single(new) or type(new) ~= type(old) or self.is_taken[old] then return end
  if type(new) == "function" then return self:offer_closure(new, old) end
  local copy = history.is_orphan(old) and places.copy(new, limits.TABLE_ENTRIES)
  if not copy then return end
  self.of[new], self.is_taken[old] = old, true
  table.insert(self.pending, { old, copy, new })
end

---Pairs the tables in two versions of a list, so that an entry stays itself when another is put before it.
---@param olds table A list that may grow between calls. It is given an index for each signature.
---@param signatures (fun(fields: table): string?)[] What makes entries alike, in order of preference.
function Twins:offer_entries(news, olds, signatures)
  for _, signature_of in ipairs(signatures) do
    local index = places.row(olds, signature_of)
    for at = (index[COUNT] or 0) + 1, #olds do
      local signature = self:is_free(olds[at]) and signature_of(first_fields(olds[at]))
      if signature then table.insert(places.row(index, signature), olds[at]) end
    end
    index[COUNT] = #olds
    for _, new in ipairs(olds[1] and news or NONE) do
      local queue = self:is_single(new) and index[signature_of(new) or false]
      while queue and self:is_single(new) and queue[(queue.used or 0) + 1] do
        queue.used = (queue.used or 0) + 1
        self:offer(new, queue[queue.used])
      end
    end
  end
end

---The tables among `values` that are at positions of a list, in order.
local function entries_of(values)
  local entries = {}
  for key, value in next, values do
    if places.is_index(key) and type(value) == "table" then entries[#entries + 1] = key end
  end
  table.sort(entries)
  for position, index in ipairs(entries) do
    entries[position] = values[index]
  end
  return entries
end

---Looks for twins among the values that go into places of the old object `object`.
---@param values table By key.
---@param earlier table What the statement or the table's maker had put there before, by key.
function Twins:offer_all(object, values, earlier)
  local has_entries = false
  for key, value in next, values do
    if self.fresh[value] and not (places.is_index(key) and type(value) == "table") then
      self:offer(value, earlier[key])
      for _, old in ipairs(self:is_single(value) and history.retired_values(object, self.of[key] or key) or NONE) do
        self:offer(value, old)
      end
    elseif self.fresh[value] then
      local old = earlier[key]
      if self:is_free(old) and has_same_scalars(value, first_fields(old)) then self:offer(value, old) end
      has_entries = has_entries or self:is_single(value)
    end
  end
  if not has_entries then return end

  local news = entries_of(values)
  self:offer_entries(news, entries_of(earlier), { content_of, name_of, alike })
  -- Entries may also come from other statements, at any position if they are recognised, or else at the same.
  self:offer_entries(news, self.reload.retired_entries[object] or {}, { content_of, name_of })
  for key, value in next, values do
    for _, old in ipairs(self:is_single(value) and history.retired_values(object, key) or NONE) do
      self:offer(value, old)
    end
  end
end

---A field that was not edited keeps its old value where that cannot be made again: a coroutine, an
---object of the engine's, the time.
---@param run reload.Run
---@param same_fields table<string, true>
---@param copy table Of the table `new`, whose twin is `old`.
function Twins:keep_unedited(run, same_fields, old, copy, new)
  for key, value in next, copy do
    local before = first_fields(old)[key]
    -- The game's own functions may count out values, which have to move up when a field is put before.
    local is_opaque = not self.fresh[value] and not (IS_SCALAR[type(value)] and next(run.calls))
    if same_fields[key] and is_opaque and type(value) == type(before) then
      -- What the old statement started ends with it.
      local class = debug.getmetatable(value)
      if not (class and rawget(class, "__scope")) then
        copy[key] = before
        rawset(new, key, before)
      end
    end
  end
end

---The old twin of each new object that has one.
---@param recording reload.Recording
---@param reload reload.Reload
---@param origin? reload.Origin
---@return table
return function(recording, reload, origin)
  local twins = setmetatable({ of = {}, reload = reload, fresh = recording.fresh, is_taken = {}, pending = {} }, Twins)
  for _, object in ipairs(recording.objects) do
    local values = {}
    for key in next, recording.befores[object] do
      values[key] = places.get(object, key)
    end
    twins:offer_all(object, values, origin and origin.run.writes[object] or NONE)
  end
  for _, item in ipairs(twins.pending) do
    if origin and origin.same_fields then twins:keep_unedited(recording.run, origin.same_fields, unpack(item)) end
    twins:offer_all(item[1], item[2], first_fields(item[1]))
  end
  return twins.of
end
