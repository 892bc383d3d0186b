-- Whether a statement that was not edited has to run again.

jit.off(true, true)

local effects = require("reload.effects")
local history = require("reload.history")
local internals = require("reload.internals")
local places = require("reload.places")

local staleness = {}

local ALL, LENGTH, NONE = history.ALL, history.LENGTH, places.NONE

---What a place held when a run read it, and what it holds at that point of the new load.
---@param run reload.Run
local function both_values(run, object, key)
  return history.old_value(object, key, run.was), (history.value_so_far(object, key))
end

---@param run reload.Run
---@param touched table The keys of the list whose history has changed.
local function has_new_length(run, list, length, touched)
  local last, past = both_values(run, list, length), both_values(run, list, length + 1)
  -- Unless play had a part in the length that the run saw, only the end of the list matters.
  local is_loaded = (length == 0 or not rawequal(last, nil)) and rawequal(past, nil)
  for key in next, is_loaded and { [length] = true, [length + 1] = true } or touched do
    local old, new = both_values(run, list, key)
    if places.is_index(key) and rawequal(old, nil) ~= rawequal(new, nil) then return true end
  end
  return false
end

---@param run reload.Run
---@param reload reload.Reload
local function has_new_input(run, reload)
  local touched, altered = reload.merge.touched, reload.staged.altered
  for object, reads in next, run.reads do
    for key in next, altered[object] or NONE do
      if reads[key] or reads[ALL] then return true end
    end
    local keys = touched[object]
    if keys then
      for key in next, reads[ALL] and keys or reads do
        if keys[key] and not places.is_same(both_values(run, object, key)) then return true end
      end
      if reads[LENGTH] and has_new_length(run, object, reads[LENGTH], keys) then return true end
    end
  end
  return false
end

---The plan of an edited function that a run called, or of one whose closure it made and which now lacks a local.
---@param run reload.Run
---@param reload reload.Reload
---@return reload.Plan?
local function edit_behind(run, reload)
  for identity in next, run.calls do
    if reload.edited[identity] then return reload.edited[identity] end
  end
  if not next(reload.stranded) then return nil end
  for _, map in ipairs({ run.writes, run.made }) do
    for _, values in next, map do
      for _, value in next, values do
        local plan = type(value) == "function" and reload.stranded[internals.proto_of(value)]
        if plan then return plan end
      end
    end
  end
end

---Whether the parts of a run's statement that were not edited would do the same again.
---@param run reload.Run
---@param reload reload.Reload
function staleness.has_same_inputs(run, reload) return not (has_new_input(run, reload) or edit_behind(run, reload)) end

---@param run reload.Run
---@param reload reload.Reload
---@param environment table The globals that it would have now.
---@param line integer
---@return boolean
function staleness.is_stale(run, reload, environment, line)
  if effects.is_spent(run) then return false end
  if not rawequal(run.environment, environment) or has_new_input(run, reload) then return true end
  if effects.has_lost_something(run) or (run.dice and reload.reseeded[run.script]) then return true end
  local edit = edit_behind(run, reload)
  if edit and (run.has_callbacks or run.has_started) then
    local why = "this statement is not run again for the edit of '%s', so that what it started stays as it is"
    table.insert(reload.notes, { path = run.script.path, line = line, why = why:format(edit.old.label) })
    return false
  end
  return edit ~= nil
end

return staleness
