-- Goes through a script's top-level statements as a fresh load would. On a first load each one runs.
-- On a reload, only those run that are new or whose inputs have changed; for the others the history
-- already tells what they would do.

jit.off(true, true)

local Merge = require("reload.merge")
local Recording = require("reload.recording")
local effects = require("reload.effects")
local failure = require("core.failure")
local file_run = require("reload.filing")
local history = require("reload.history")
local internals = require("reload.internals")
local modules = require("core.modules")
local places = require("reload.places")
local tracing = require("reload.tracing")

---@class reload.Script
---@field name string As it was required.
---@field path string
---@field source string The text that is in effect.
---@field program? reload.Program Nil if the script cannot be split, and so does not reload.
---@field refusal? reload.Note Why not.
---@field runs table<integer, reload.Run> By statement. Those after a `return` have none.
---@field result reload.Cell What it returns.

---@class reload.Reload A reload that is going on.
---@field merge reload.Merge
---@field staged reload.Staged
---@field edited table<reload.Identity, reload.Plan> The functions that are edited or gone.
---@field visited table<reload.Script, true>
---@field retired reload.Run[]
---@field moves table What is to be replaced throughout the heap at the end.
---@field notes reload.Note[]
---@field failure? Failure That of a loaded script, which no `pcall` around a `require` can make good.

---@class reload.Note
---@field path string
---@field line integer
---@field why string

local replay = {}

local NONE = {}

---@type reload.Reload?
replay.reload = nil

---Marks the places that a run writes as having a new history.
---@param run reload.Run
function replay.touch_writes(run)
  local merge = assert(replay.reload).merge
  for object, writes in next, run.writes do
    for key in next, writes do
      merge:touch(object, key)
    end
  end
end

---Takes a run out of the new load.
---@param run reload.Run
function replay.retire(run)
  local reload = assert(replay.reload)
  run.at = nil
  table.insert(reload.retired, run)
  replay.touch_writes(run)
  effects.retire(run)
end

---Whether a place that a run read holds something else at its point of the new load.
---@param run reload.Run
---@param reads table What it read of the object.
local function has_changed(run, reads, object, key)
  if not history.covers(object, key) then return false end
  local old, new = history.value(object, key, "was", run.was), history.value(object, key, "at", history.PENDING)
  if reads[key] or reads[history.ALL] then return not places.is_same(old, new) end
  return places.is_index(key) and rawequal(old, nil) ~= rawequal(new, nil)
end

---@param run reload.Run
---@param reload reload.Reload
local function has_new_input(run, reload)
  local touched, altered = reload.merge.touched, reload.staged.altered
  for object, reads in next, run.reads do
    for key in next, altered[object] or NONE do
      if reads[key] or reads[history.ALL] then return true end
    end
    local keys = touched[object]
    if keys then
      for key in next, (reads[history.ALL] or reads[history.LENGTH]) and keys or reads do
        if keys[key] and has_changed(run, reads, object, key) then return true end
      end
    end
  end
  return false
end

---Whether a run that is unchanged itself has to be done again.
---@param run reload.Run
---@param line integer
local function is_stale(run, environment, line)
  local reload = assert(replay.reload)
  if effects.is_spent(run) then return false end
  if not rawequal(run.environment, environment) or has_new_input(run, reload) then return true end
  if effects.has_lost_something(run) then return true end
  for identity in next, run.calls do
    local edit = reload.edited[identity]
    if edit then
      if not (run.has_callbacks or run.effects.has_started) then return true end
      local why = "this statement is not run again for the edit of '%s', so that what it started stays as it is"
      table.insert(reload.notes, { path = run.script.path, line = line, why = why:format(edit.old.label) })
      return false
    end
  end
  return false
end

---Stores what a statement's function returned: the values of its locals, or true and the script's result.
---@param recording reload.Recording
---@param statement reload.Statement
local function store_results(recording, statement, results)
  local run, cells, first = recording.run, statement.declares, 2
  if not cells[1] and results[2] then
    run.has_returned, cells, first = true, { run.script.result }, 3
  end
  for index, cell in ipairs(cells) do
    recording:write(cell, places.VALUE)
    internals.set_cell(cell, results[first + index - 1])
  end
end

---Runs a statement and files the run, even if it fails.
---@param script reload.Script
---@param statement reload.Statement
---@return reload.Run
local function execute(script, statement, environment)
  local reload, start = replay.reload, {}
  local run = history.new_run(script, environment)
  local body = setfenv(internals.new_closure(statement.proto, statement.cells, execute), environment)
  failure.top_levels[body] = true
  local recording = Recording.new(run, reload and reload.merge)
  if reload then reload.merge:on_failure(function() history.forget(run) end) end
  tracing.prepare(recording, statement)

  local outer_effects = effects.enter(run)
  tracing.switch_to(recording)
  local results = { xpcall(body, failure.capture, script.name, script.path) }
  tracing.switch_to(nil)
  effects.leave(outer_effects)

  if results[1] then
    store_results(recording, statement, results)
  else
    run.failure = failure.of(results[2])
  end
  local twins = file_run(recording, start)
  effects.finish(run)
  run.next_environment = getfenv(body)
  for new, old in next, reload and recording.has_used_engine and twins or {} do
    assert(reload).moves[new] = old
  end
  return run
end

---Lets `require` give what the script now returns.
---@param script reload.Script
---@param merge reload.Merge
local function publish(script, merge)
  local is_edited, result = Merge.edit_of(script.result, places.VALUE)
  if is_edited then merge:set(modules.package.loaded, script.name, rawequal(result, nil) or result) end
end

---Brings a script up to date, unless this reload has been to it. A statement's error passes through.
---@param script reload.Script
function replay.visit(script)
  local reload = replay.reload
  if not script.program or (reload and reload.visited[script]) then return end
  if reload then reload.visited[script] = true end
  local environment, has_returned = modules.environment, false
  for index, statement in ipairs(script.program.statements) do
    ---@type reload.Run?
    local run = script.runs[index]
    if run and not has_returned then
      for _, required in ipairs(run.requires) do
        replay.visit(required)
      end
    end
    if run and (has_returned or is_stale(run, environment, statement.line)) then
      replay.retire(run)
      run = nil
    end
    if run then
      run.at = history.tick()
    elseif not has_returned then
      run = execute(script, statement, environment)
    end
    script.runs[index] = run
    if run then
      failure.rethrow(run.failure)
      environment, has_returned = run.next_environment, run.has_returned
    end
  end
  if reload then publish(script, reload.merge) end
end

return replay
