-- Hot reload: what was edited takes effect, and what play changed stays.
--
-- While files are watched, each top-level statement runs under a tracer, and `history` keeps what it
-- read and wrote. A reload first gives all closures of the edited scripts their new code (`functions`).
-- Then it goes through every script as a fresh load would (`replay`), running only the statements that
-- are new or read something that has changed. Each place ends with the new load's value if that differs
-- from the old load's, and with play's otherwise (`merge`, `settle`); tables keep their identity (`twins`).
-- All of this can be undone, and is if a statement fails. Only then does the engine end what retired
-- statements had started, and bring definitions up to date (`effects`).

jit.off(true, true)

local Merge = require("reload.merge")
local Recording = require("reload.recording")
local definitions = require("core.definitions")
local effects = require("reload.effects")
local failure = require("core.failure")
local frame = require("native.frame")
local functions = require("reload.functions")
local history = require("reload.history")
local internals = require("reload.internals")
local program = require("reload.program")
local replay = require("reload.replay")
local scripts = require("reload.scripts")
local settle = require("reload.settle")
local system = require("native.system")
local time = require("native.time").public
local tracing = require("reload.tracing")

---@class reload.ScriptEdit: reload.Edit
---@field script reload.Script
---@field changes reload.Changes

local reloader = {}

---The paths of a reload that failed. They are part of the next.
---@type table<string, true>
local unfinished = {}

---Compiles the scripts whose text has changed.
---@param paths table<string, true>
---@param notes reload.Note[] Gets those that cannot be reloaded.
---@return reload.ScriptEdit[]
local function read_edits(paths, notes)
  local edits = {}
  for _, script in ipairs(scripts.all) do
    local path, old = script.path, script.program
    local source = paths[path] and system.read_script(path)
    if source and source ~= "" and source ~= script.source then
      local chunk, message = load(source, "@" .. path, "t")
      if not chunk then error(message, 0) end
      if old then
        local new, changes = program.compile(path, source, old)
        if not new then
          local refusal = scripts.refusal(path, changes --[[@as string]])
          error(("%s:%d: %s"):format(path, refusal.line, refusal.why), 0)
        end
        table.insert(edits, { script = script, path = path, old = old, new = new, changes = changes })
      else
        table.insert(notes, script.refusal)
      end
    end
  end
  return edits
end

local function each_run(visit)
  for _, script in ipairs(scripts.all) do
    for _, run in next, script.runs do
      visit(run)
    end
  end
end

---Puts every run on the new load's clock, as not reached yet.
---@param merge reload.Merge
local function wind_back(merge)
  for _, script in ipairs(scripts.all) do
    local runs, source, old = script.runs, script.source, script.program
    script.runs = {}
    for index, run in next, runs do
      script.runs[index], run.at = run, run.was + history.PENDING
    end
    merge:on_failure(function()
      script.runs, script.source, script.program = runs, source, old
      for _, run in next, runs do
        run.at = run.was
      end
    end)
  end
end

---Gives a script its new text. Statements that live on keep their runs, and the other runs are retired.
---@param edit reload.ScriptEdit
---@param dropped table<reload.Cell, true> Gets the locals that are gone.
local function adopt_text(edit, dropped)
  local script, runs, latest, is_reordered = edit.script, {}, 0, false
  for index, old_index in ipairs(edit.changes.statements) do
    runs[index], script.runs[old_index] = script.runs[old_index], nil
    is_reordered = is_reordered or (old_index > 0 and old_index < latest)
    latest = math.max(latest, old_index)
  end
  for index in ipairs(edit.old.statements) do
    if script.runs[index] then replay.retire(script.runs[index]) end
  end
  for _, run in next, is_reordered and runs or {} do
    replay.touch_writes(run)
  end
  for _, cell in ipairs(edit.old.cells) do
    dropped[cell] = true
  end
  for _, cell in ipairs(edit.new.cells) do
    dropped[cell] = nil
  end
  script.runs, script.source, script.program = runs, edit.new.source, edit.new
end

---The part of a reload that may fail.
---@param reload reload.Reload
---@param edits reload.ScriptEdit[]
---@return table<reload.Proto, reload.Plan> left
local function apply(reload, edits)
  local edited, left = functions.replace(edits, reload.merge)
  local dropped = {}
  reload.edited = edited
  wind_back(reload.merge)
  for _, edit in ipairs(edits) do
    adopt_text(edit, dropped)
  end
  for _, script in ipairs(table.move(scripts.all, 1, #scripts.all, 1, {})) do
    replay.visit(script)
  end
  failure.rethrow(reload.failure)
  effects.review(dropped)
  settle(reload.merge, dropped, reload.moves)
  return left
end

---@param reload reload.Reload
local function abandon(reload)
  -- Ending what the reload started runs hooks of the game's, whose writes are to be undone as well.
  local recording = Recording.new(history.new_run(scripts.all[1], {}), reload.merge)
  tracing.prepare(recording)
  tracing.switch_to(recording)
  effects.abandon()
  tracing.switch_to(nil)
  reload.merge:restore()
  reload.merge:undo()
end

---@param reload reload.Reload
local function commit(reload)
  for _, run in ipairs(reload.retired) do
    history.forget(run)
  end
  each_run(function(run) run.was = run.at end)
  internals.redirect(reload.moves)
end

---Reloads, and leaves nothing of the old version within reach of the caller.
---@param paths table<string, true>
---@param notes reload.Note[]
---@return string[] reloaded
---@return table<reload.Proto, reload.Plan> left
local function reload_all(paths, notes)
  local edits, reloaded = read_edits(paths, notes), {}
  if not edits[1] then return reloaded, {} end
  local merge = Merge.new()
  ---@type reload.Reload
  local reload =
    { merge = merge, staged = effects.begin(merge), edited = {}, visited = {}, retired = {}, moves = {}, notes = notes }
  replay.reload = reload
  tracing.stop_jit()
  local is_ok, left = xpcall(apply, failure.capture, reload, edits)
  frame.beat()
  tracing.stop_jit()
  if is_ok then
    commit(reload)
  else
    abandon(reload)
  end
  replay.reload = nil
  tracing.release_jit()
  if not is_ok then failure.rethrow(failure.of(left)) end

  for _, edit in ipairs(edits) do
    if paths[edit.path] then table.insert(reloaded, edit.path) end
    paths[edit.path] = nil
  end
  table.sort(reloaded)
  return reloaded, left
end

---How many paths the log's line names.
local NAMED_PATHS = 4

---@param reloaded string[]
---@param seconds number
local function log_success(reloaded, seconds)
  local names = table.concat(reloaded, ", ", 1, math.min(#reloaded, NAMED_PATHS))
  if #reloaded > NAMED_PATHS then names = ("%s and %d more"):format(names, #reloaded - NAMED_PATHS) end
  system.log("info", ("reloaded %s in %.1f ms"):format(names, seconds * 1000))
end

---These come after the scripts, which may define what they name.
---@param paths table<string, true>
local function reload_files(paths)
  local known = {}
  for path in pairs(paths) do
    if definitions.files[path] then known[#known + 1] = path end
  end
  table.sort(known)
  for _, path in ipairs(known) do
    local start = time.real()
    local problem = failure.attempt(nil, nil, definitions.files[path], path)
    if problem then
      system.log("error", problem.message .. "\nThe last good version stays in use.")
    else
      log_success({ path }, time.real() - start)
    end
  end
end

---`Vm::reload_scripts`.
---@param paths string[]
---@return Failure? refusal
---@return string[]? reloaded
---@return reload.Note[]? kept
---@return Failure? hook_failure
function reloader.reload(paths)
  local start, notes = time.real(), {}
  for _, path in ipairs(paths) do
    unfinished[path] = true
  end
  local is_ok, reloaded, left = xpcall(reload_all, failure.capture, unfinished, notes)
  if not is_ok then return failure.of(reloaded) end
  local others = unfinished
  unfinished = {}
  local hook_failure = reloaded[1] and effects.commit() or nil
  reload_files(others)

  -- Not as an argument: a call that is being set up has stale stack slots, which would keep old closures alive.
  local in_use = functions.still_in_use(left)
  table.move(in_use, 1, #in_use, #notes + 1, notes)
  table.sort(notes, function(a, b) return a.path < b.path or (a.path == b.path and a.line < b.line) end)
  if reloaded[1] then log_success(reloaded, time.real() - start) end
  for _, note in ipairs(notes) do
    scripts.warn(note)
  end
  return nil, reloaded, notes, hook_failure
end

return reloader
