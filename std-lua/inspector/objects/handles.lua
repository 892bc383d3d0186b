-- The rows for what runs over time: timers, tasks, tweens, pools and other handles.

local failure = require("core.failure")
local scope = require("core.scope")
local sheet = require("inspector.objects.sheet")

local loaded = package.loaded

local handles = {}

---The order in which they were first seen, which keeps rows in their places.
---@type table<table, integer>
local serials, last_serial = setmetatable({}, { __mode = "k" }), 0

---@param handle table
---@return integer
local function serial_of(handle)
  if not serials[handle] then
    last_serial = last_serial + 1
    serials[handle] = last_serial
  end
  return serials[handle]
end

---@param info debuginfo?
---@param line "linedefined"|"currentline"
---@return string?
local function place_of(info, line)
  return info and not failure.is_engine(info) and ("%s:%d"):format(info.short_src, info[line]) or nil
end

---@param timer table
---@return string
local function describe_timer(timer)
  local facts = require("core.timers").facts(timer)
  local unit = facts.counts_frames and "%.0f frames" or "%.2f s"
  local when = facts.left and "in " .. unit:format(math.max(facts.left, 0)) or "on a condition"
  if facts.period then when = ("%s, every %s s"):format(when, facts.period) end
  local place = type(facts.callback) == "function" and place_of(debug.getinfo(facts.callback, "S"), "linedefined")
  return place and ("%s, %s"):format(when, place) or when
end

---@param task table
---@return string
local function describe_task(task)
  local thread = require("task.runner").thread_of(task)
  for level = 0, thread and 40 or -1 do
    local place = place_of(debug.getinfo(thread --[[@as thread]], level, "Sl"), "currentline")
    if place then return "waits at " .. place end
  end
  return "waits"
end

---@param tween table
---@return string
local function describe_tween(tween)
  local keys = {}
  for index, track in ipairs(tween[require("tween.player").ROOT].tracks or {}) do
    keys[index] = tostring(track[require("tween.tracks").KEY])
  end
  local whole = tween.duration < math.huge and ("of %.2f s"):format(tween.duration) or "s, for ever"
  return ("%s%s%.2f %s"):format(table.concat(keys, ", "), keys[1] and ": " or "", tween.time, whole)
end

local function has_no_more() return "" end

---By title: what tells one of that kind from the others.
local DESCRIBE = {
  ["a timer"] = describe_timer,
  ["a task"] = describe_task,
  ["a tween"] = describe_tween,
  ["a sequence"] = describe_tween,
  ["a graph"] = has_no_more,
  ["a queue"] = has_no_more,
  ["a subscription"] = function(subscription) return require("core.events").event_of(subscription) end,
  ["a state machine"] = function(machine) return tostring(machine.state) end,
}
local HAS_NAME = { ["a task"] = true, ["a graph"] = true, ["a queue"] = true }
---These serve another handle, which stands for them.
local HIDDEN = { ["a clean-up"] = true, ["a tween's link"] = true, ["a wait"] = true }

---Its file, its image or its first component.
---@param prefab? neap.Prefab
---@return string?
local function describe_prefab(prefab)
  if type(prefab) == "string" then return prefab:match("[^/]*$") end
  if not prefab then return nil end
  local image, first = prefab.sprite and prefab.sprite.image, prefab.components and prefab.components[1]
  if type(image) == "string" then return image:match("[^/]*$") end
  local kind = first and require("core.components").unpack(first)
  return kind and kind.name
end

---@param rows Sheet
---@param pool table As the game holds it.
function handles.add_pool(rows, pool)
  local state = pool[1]
  local text = ("%d live, %d idle"):format(pool.live, pool.idle)
  if state.limit < math.huge then text = ("%s, at most %d"):format(text, state.limit) end
  if pool.group ~= "default" then text = ("%s, in the group %s"):format(text, pool.group) end
  local name = pool.name or describe_prefab(state.prefab)
  local row = { name = name and "pool " .. name or "pool", key = tostring(serial_of(pool)) }
  row.editor = sheet.fixed(text)
  sheet.add(rows, row)
end

---The handles and pools of an owner, oldest first. A machine has those of its active states.
---@param owner table
---@param found? table[]
---@return table[]
local function belongings(owner, found)
  local owned = scope.owned(owner)
  found = found or {}
  for index = #owned, 1, -1 do
    local thing = scope.subject_of(owned[index]) or owned[index]
    local title = getmetatable(thing)
    if title == "a wait" and thing == owned[index] then
      belongings(thing, found)
    elseif title == "a pool" or scope.is_handle(thing) and not HIDDEN[title] then
      found[#found + 1] = thing
    end
  end
  local is_machine = getmetatable(owner) == "a state machine" and scope.is_active(owner)
  for _, state in ipairs(is_machine and owner[require("brains.machine").SELVES] or {}) do
    belongings(state, found)
  end
  return found
end

---@param rows Sheet
---@param things table[]
local function add_all(rows, things)
  for index = 1, math.min(#things, sheet.MOST_ENTRIES) do
    local thing = things[index]
    local title = getmetatable(thing) --[[@as string]]
    if title == "a pool" then
      handles.add_pool(rows, thing)
    else
      local name = title:gsub("^an? ", "") .. (HAS_NAME[title] and thing.name and " " .. thing.name or "")
      local text, inner = (DESCRIBE[title] or has_no_more)(thing), belongings(thing)
      if not scope.rate_of(thing) then text = text .. " (paused)" end
      local row = { name = name, key = tostring(serial_of(thing)), editor = sheet.fixed(text) }
      sheet.add(rows, row, inner[1] and function() add_all(rows, inner) end)
    end
  end
  sheet.add_rest(rows, #things - sheet.MOST_ENTRIES)
end

---@param rows Sheet
---@param owner table
function handles.add_owned(rows, owner) add_all(rows, belongings(owner)) end

---Whether a handle belongs to nothing, or only to a statement at the top of a script.
---@param handle table
---@return boolean
local function is_loose(handle)
  local owner = handle[scope.OWNER]
  return not owner or type(getmetatable(owner)) == "table" and not debug.getmetatable(owner).__is_public_scope
end

---The timers, tasks and tweens that the module-level forms have started.
---@param rows Sheet
function handles.add_loose(rows)
  local found, is_found = {}, {}
  local function note(handle)
    if is_found[handle] or not scope.is_handle(handle) or not scope.is_active(handle) then return end
    if not DESCRIBE[getmetatable(handle)] or not is_loose(handle) then return end
    found[#found + 1], is_found[handle] = handle, serial_of(handle)
  end
  -- A task is in no list, but owns what it waits for.
  scope.each_owner(note)
  for _, module in ipairs({ "core.timers", "tween.glides" }) do
    if loaded[module] then loaded[module].each(note) end
  end
  table.sort(found, function(a, b) return is_found[a] < is_found[b] end)
  add_all(rows, found)
end

return handles
