-- Hot reload: what was edited takes effect, and what play changed stays.
--
-- While files are watched, each top-level statement runs under a tracer, and `history` keeps what it
-- read and wrote. A reload first gives all closures of the edited scripts their new code (`functions`).
-- Then it goes through every script as a fresh load would (`replay`), running only the statements that
-- are new or read something that has changed. Each place ends with the new load's value if that differs
-- from the old load's, and with play's otherwise (`merge`, `settle`); tables keep their identity (`twins`).
-- All of this can be undone, and is if a statement fails. Only then does the engine end what retired
-- statements had started, and bring definitions up to date (`effects`). `transaction` ties these
-- together; this file decides which scripts to reload, and reports.

jit.off(true, true)

local advice = require("reload.advice")
local data = require("core.data")
local definitions = require("core.definitions")
local effects = require("reload.effects")
local failure = require("core.failure")
local functions = require("reload.functions")
local leftovers = require("reload.leftovers")
local reload_all = require("reload.transaction")
local scripts = require("reload.scripts")
local system = require("native.system")
local time = require("native.time").public

local reloader = {}

---The texts that are not in effect because their reload failed, by path.
---@type table<string, string>
local waiting = {}

---How many paths a line of the log names.
local NAMED_PATHS = 4

---@param paths string[]
local function name_all(paths)
  local names = table.concat(paths, ", ", 1, math.min(#paths, NAMED_PATHS))
  return #paths > NAMED_PATHS and ("%s and %d more"):format(names, #paths - NAMED_PATHS) or names
end

---The texts at `paths` that have not been seen before. A script that is not loaded matters only to a
---reload that has failed, perhaps for want of it.
---@param paths string[]
---@return table<string, string>
local function read_news(paths)
  local news, in_effect = {}, {}
  for _, script in ipairs(scripts.all) do
    in_effect[script.path] = script.source
  end
  for _, path in ipairs(paths) do
    local known = waiting[path] or in_effect[path]
    if known or next(waiting) then
      local is_read, source = pcall(system.read_script, path)
      if not is_read and known then error(source, 0) end
      if is_read and source and source ~= "" and source ~= known then news[path] = source end
    end
  end
  return news
end

---Reloads the news along with what is waiting. If that fails, news that were saved apart from it go alone.
---@param paths string[]
---@return string[] reloaded
---@return table<reload.Proto, reload.Plan> left
---@return reload.Note[] notes
local function reload_news(paths)
  local news, earlier = read_news(scripts.follow_moves(paths)), waiting
  if not next(news) and not leftovers.deleted() then return {}, {}, {} end
  local is_apart = next(earlier) ~= nil
  waiting = {}
  for _, sources in ipairs({ earlier, news }) do
    for path, source in next, sources do
      is_apart = is_apart and not waiting[path]
      waiting[path] = source
    end
  end
  local is_ok, reloaded, left, notes = xpcall(reload_all, failure.capture, waiting)
  if is_ok then
    waiting = {}
    return reloaded, left, notes
  end
  local problem = failure.of(reloaded)
  if not is_apart then failure.rethrow(problem) end
  reloaded, left, notes = reload_all(news)
  waiting = earlier
  if not reloaded[1] then failure.rethrow(problem) end
  return reloaded, left, notes
end

---The changed files that hold definitions, until the scripts saved with them have reloaded.
---@type table<string, true>
local changed_files = {}

local STAYS, FIRST_LINES = "\nThe last good version stays in use.", "^" .. ("[^\n]*\n"):rep(4)

---These come after the scripts, which may define what they name.
---@param fault Failure?
---@return string? refusal The start of what was last logged about one that is broken.
---@return Failure? fault
local function reload_files(fault)
  local refusal
  for _, path in ipairs(data.sorted_keys(changed_files)) do
    local start = time.real()
    changed_files[path] = nil
    local problem = definitions.files[path] and failure.attempt(nil, nil, definitions.files[path], path)
    if problem then
      system.log("error", problem.message .. STAYS)
      -- A table may have a thousand mistakes, which would hide the game.
      refusal = (problem.message:match(FIRST_LINES) or problem.message):gsub("\n$", "\nThe log has more.") .. STAYS
    elseif definitions.files[path] then
      system.log("info", ("reloaded %s in %.1f ms"):format(path, (time.real() - start) * 1000))
      for _, action in ipairs(definitions.after_file) do
        fault = action(path, fault)
      end
    end
  end
  return refusal, fault
end

---`Vm::reload_scripts`.
---@param paths string[]
---@return Failure? refusal
---@return table? report
function reloader.reload(paths)
  local start = time.real()
  for _, path in ipairs(paths) do
    changed_files[path] = definitions.files[path] and true
  end
  local sightings = advice.look()
  local is_ok, reloaded, left, notes = xpcall(reload_news, failure.capture, paths)
  if not is_ok then return failure.of(reloaded) end
  scripts.edited = reloaded
  local refusal, fault = reload_files(reloaded[1] and effects.commit() or nil)

  -- Not as an argument: a call that is being set up has stale stack slots, which would keep old closures alive.
  local in_use = functions.still_in_use(left)
  table.move(in_use, 1, #in_use, #notes + 1, notes)
  table.sort(notes, function(a, b) return a.path < b.path or (a.path == b.path and a.line < b.line) end)
  table.sort(reloaded)
  local report =
    { reloaded = reloaded, kept = notes, fault = fault, waiting = data.sorted_keys(waiting), refusal = refusal }

  if reloaded[1] then
    local still = report.waiting[1] and ("; not yet %s"):format(name_all(report.waiting)) or ""
    system.log("info", ("reloaded %s in %.1f ms%s"):format(name_all(reloaded), (time.real() - start) * 1000, still))
  end
  local lines = {}
  for index, note in ipairs(notes) do
    lines[index] = scripts.warn(note)
  end
  for _, sentence in ipairs(reloaded[1] and advice.since(sightings) or {}) do
    system.log("info", sentence)
    lines[#lines + 1] = sentence
  end
  report.advice = lines[2] and ("%s (the log has %d more)"):format(lines[1], #lines - 1) or lines[1]
  return nil, report
end

return reloader
