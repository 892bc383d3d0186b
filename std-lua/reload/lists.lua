-- Merging a list that both an edit and play have changed.

jit.off(true, true)

local Merge = require("reload.merge")
local history = require("reload.history")
local places = require("reload.places")

local lists = {}

local function entries_of(get, list)
  local entries = {}
  for index = 1, math.huge do
    entries[index] = get(list, index)
    if rawequal(entries[index], nil) then break end
  end
  return entries
end

---A list's entries as the old load left them, as play has them, and as the new load leaves them.
---@param merge reload.Merge
---@return any[] old, any[] played, any[] new
function lists.versions(merge, list)
  local played = entries_of(function(_, index) return merge:played_value(list, index) end, list)
  return entries_of(history.old_value, list), played, entries_of(history.new_value, list)
end

---The set of a list's entries, if they are all different tables and functions.
---@return table<any, true>?
local function identities_of(entries)
  local set = {}
  for _, entry in ipairs(entries) do
    if set[entry] or (type(entry) ~= "table" and type(entry) ~= "function") then return nil end
    set[entry] = true
  end
  return set
end

---Play's list without the deleted entries, and with each new one after the entry that it follows in the text.
---Nil if play has left the loaded entries in their places, or if they cannot be told apart.
---@return any[]?
local function by_identity(old, played, new)
  local has_moved = false
  for index, entry in ipairs(old) do
    has_moved = has_moved or not rawequal(entry, played[index])
  end
  local in_old, in_new, in_play = has_moved and identities_of(old), identities_of(new), identities_of(played)
  if not (in_old and in_new and in_play) then return nil end
  local entries, followers = {}, {}
  local run = entries
  for _, entry in ipairs(new) do
    if in_play[entry] then
      run = places.row(followers, entry)
    elseif not in_old[entry] then
      run[#run + 1] = entry
    end
  end
  for _, entry in ipairs(played) do
    if in_new[entry] or not in_old[entry] then entries[#entries + 1] = entry end
    run = followers[entry] or places.NONE
    table.move(run, 1, #run, #entries + 1, entries)
  end
  return entries
end

---What play appended follows the edited entries. If play has shortened the list, the edited one replaces it.
---@return any[]
local function by_position(list, old, played, new)
  if #played < #old then return new end
  local entries = {}
  for index, value in ipairs(new) do
    if not Merge.edit_of(list, index) then value = played[index] end
    entries[index] = value
  end
  return table.move(played, #old + 1, #played, #new + 1, entries)
end

---Whether play has left entries past a hole, so that a position is a slot, as in an inventory.
---@param merge reload.Merge
local function is_slots(merge, list, played)
  for _, keys in ipairs({ list, history.keys(list) }) do
    for key in next, keys do
      if places.is_index(key) and key > #played and not rawequal(merge:played_value(list, key), nil) then
        return true
      end
    end
  end
  return false
end

---Gives an edited list its final entries, and leaves no hole.
---@param merge reload.Merge
function lists.settle(merge, list)
  local old, played, new = lists.versions(merge, list)
  for key in next, history.keys(list) do
    local is_sparse = places.is_index(key)
      and (
        (key > #old and not rawequal(history.old_value(list, key), nil))
        or (key > #new and not rawequal(history.new_value(list, key), nil))
      )
    if is_sparse then return end
  end
  if is_slots(merge, list, played) then return end
  local entries = by_identity(old, played, new) or by_position(list, old, played, new)
  for index = 1, math.max(#entries, #played, #old, #new) do
    merge:set(list, index, entries[index])
  end
end

return lists
