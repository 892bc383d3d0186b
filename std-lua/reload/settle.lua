-- The last step of a merge: what cannot be decided one place at a time, or before every statement has run.

jit.off(true, true)

local Merge = require("reload.merge")
local history = require("reload.history")
local lists = require("reload.lists")
local places = require("reload.places")

local is_same = places.is_same

---The table that play has put where loading had put `object`, as in `state = new_state()`, or else `object`.
---@param merge reload.Merge
local function stand_in(merge, object, depth)
  local record = history.records[object]
  local holder, key = record and record.holder, record and record.holder_key
  if not holder or depth == 0 or not rawequal(history.old_value(holder, key), object) then return object end
  local other = merge:played_value(stand_in(merge, holder, depth - 1), key)
  local is_alike = type(other) == "table"
    and rawequal(debug.getmetatable(other), debug.getmetatable(object))
    and not history.old_maker(other)
  return is_alike and other or object
end

---Lets a table that the edit made take over from one that it dropped, as when a constructor has moved
---to another statement: it gets play's changes, and `moves` sends all references its way.
---@param merge reload.Merge
local function succeed(merge, moves, first_old, first_new)
  local pending = { { first_old, first_new } }
  for _, pair in ipairs(pending) do
    local old, new = pair[1], pair[2]
    local maker = type(new) == "table" and history.records[new] and history.records[new].maker
    local is_new = maker and not maker.was
    if is_new and type(old) == "table" and history.is_orphan(old) and not moves[old] then
      moves[old] = new
      local keys = history.keys(old)
      for key in next, old do
        keys[key] = true
      end
      for key in next, keys do
        local loaded, edited = history.old_value(old, key), history.new_value(new, key)
        if is_same(loaded, edited) then
          merge:set(new, key, merge:played_value(old, key))
        else
          pending[#pending + 1] = { loaded, edited }
        end
      end
    end
  end
end

---A counter that the game's functions advance, at load and in play, does not go back to give out its numbers again.
---@param merge reload.Merge
local function settle_counter(merge, object, key)
  local new, writer = history.value_so_far(object, key)
  local old, played = history.old_value(object, key), merge:played_value(object, key)
  local is_counted = writer and next(writer.calls) and (writer.reads[object] or places.NONE)[key]
  if is_counted and type(old) == "number" and type(new) == "number" and type(played) == "number" then
    if played > math.max(old, new) then merge:set(object, key, played + math.max(new - old, 0)) end
  end
end

---Whether the edit takes away a table that was only made because none was there, as in `lists[key] or {}`.
---Play would have made it as well.
local function is_made_on_demand(object, key)
  local old = history.old_value(object, key)
  if type(old) ~= "table" or not history.is_orphan(old) then return false end
  local reads = history.records[old].maker.reads[object]
  return reads ~= nil and reads[key] and rawequal(history.new_value(object, key), nil)
end

---Takes what loading put there out of a table, and tells whether play's part is left.
---@param merge reload.Merge
local function keep_played_part(merge, object, depth)
  local keys, kept, loaded, list = history.keys(object), {}, {}, {}
  for key in next, object do
    keys[key] = true
  end
  local old, played = lists.versions(merge, object)
  for _, entry in ipairs(old) do
    if type(entry) ~= "number" then loaded[entry] = true end
  end
  for key in next, keys do
    local value = merge:played_value(object, key)
    local is_played = not is_same(value, history.old_value(object, key))
    local is_shared = depth > 0 and type(value) == "table" and history.is_orphan(value)
    if is_played or (is_shared and keep_played_part(merge, value, depth - 1)) then kept[key] = value end
  end
  for index = 1, #played do
    if not loaded[kept[index]] then list[#list + 1] = kept[index] end
    kept[index] = nil
  end
  if rawequal(next(table.move(list, 1, #list, 1, kept)), nil) then return false end
  keys[places.METATABLE] = nil
  for key in next, keys do
    merge:set(object, key, kept[key])
  end
  return true
end

---How many tables deep a stand-in, or play's part, is looked for.
local STAND_IN_DEPTH = 8

---Gives every place whose history has changed its final value.
---@param merge reload.Merge
---@param dropped table<any, true> Locals and definitions that are gone. They keep their values for old code.
---@param moves table Gets the tables that are to be replaced by others.
return function(merge, dropped, moves)
  for object in next, merge.held do
    merge:release(object, places.NONE)
  end
  for object, keys in next, merge.touched do
    local is_gone = dropped[object] or history.is_orphan(object)
    local other = not is_gone and stand_in(merge, object, STAND_IN_DEPTH)
    local is_list_edited = false
    for key in next, keys do
      local is_edited, value = Merge.edit_of(object, key)
      if is_gone then
        merge:set(object, key, merge:played_value(object, key))
      else
        merge:settle(object, key)
        if is_edited and places.is_index(key) then
          is_list_edited = true
        elseif is_edited then
          merge:set(other, key, value)
          settle_counter(merge, object, key)
        end
      end
    end
    if is_list_edited and not history.records[object].flooded_by then lists.settle(merge, object) end
  end
  for object, keys in next, merge.touched do
    for key in next, (dropped[object] or history.is_orphan(object)) and places.NONE or keys do
      local played = merge:played_value(object, key)
      local is_first = rawequal(played, history.old_value(object, key))
      if is_first and is_made_on_demand(object, key) and keep_played_part(merge, played, STAND_IN_DEPTH) then
        merge:set(object, key, played)
      end
    end
    for key in next, keys do
      if not history.is_orphan(object) and not places.is_index(key) then
        succeed(merge, moves, history.old_value(object, key), history.new_value(object, key))
      end
    end
  end
end
