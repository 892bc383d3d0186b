-- The scripts that are loaded while files are watched. `core.modules` loads them through here.

jit.off(true, true)

local effects = require("reload.effects")
local failure = require("core.failure")
local history = require("reload.history")
local internals = require("reload.internals")
local modules = require("core.modules")
local places = require("reload.places")
local program = require("reload.program")
local replay = require("reload.replay")
local system = require("native.system")
local tracing = require("reload.tracing")

local scripts = {}

---In the order in which they began to load.
---@type reload.Script[]
scripts.all = {}

---@type table<string, reload.Script>
local by_name = {}

---@param note reload.Note
---@return string line As it was logged.
function scripts.warn(note)
  local line = ("%s:%d: %s"):format(note.path, note.line, note.why)
  system.log("warn", line)
  return line
end

---The note for a script that `program.compile` gave up on.
---@param path string
---@param message string
---@return reload.Note
function scripts.refusal(path, message)
  local line, why = message:match(":(%d+): (.*)")
  local most = message:match("more than (%d+) upvalues")
  if most then why = ("a statement uses more than %d top-level locals"):format(most) end
  return { path = path, line = tonumber(line) or 1, why = "this script will not reload: " .. (why or message) }
end

---@param script reload.Script
local function unlist(script)
  for index, listed in ipairs(scripts.all) do
    if listed == script then table.remove(scripts.all, index) end
  end
  if by_name[script.name] == script then by_name[script.name] = nil end
end

---Stops following a script. What it did stays, as if play had done it.
---@param script reload.Script
local function drop(script)
  unlist(script)
  local runs = {}
  for _, run in next, script.runs do
    runs[#runs + 1] = run
  end
  history.forget(runs)
  script.program = nil
end

---Takes a script whose runs are all retired out of the game, in a way that can be undone.
---@param script reload.Script
---@param merge reload.Merge
function scripts.unload(script, merge)
  local all, named = table.move(scripts.all, 1, #scripts.all, 1, {}), by_name[script.name]
  merge:on_failure(function()
    scripts.all, by_name[script.name] = all, named
  end)
  unlist(script)
  merge:set(modules.package.loaded, script.name, nil)
end

---Lets a script that has failed to load be loaded again.
---@param script reload.Script
local function discard(script)
  for index = script.program and #script.program.statements or 0, 1, -1 do
    if script.runs[index] then effects.discard(script.runs[index]) end
  end
  drop(script)
end

---Calls `action` with the requiring statement, if there is one, on hold. It then depends on the script.
---@param script reload.Script
---@param action fun(script: reload.Script): any
---@param on_failure? fun(script: reload.Script)
---@return Failure?, any
local function on_behalf(script, action, on_failure)
  local outer = tracing.switch_to(nil)
  local take_back = outer and outer:make_way()
  local is_ok, result = xpcall(action, failure.capture, script)
  if not is_ok and on_failure then on_failure(script) end
  if outer and take_back then
    take_back()
    table.insert(places.own(outer.run, "requires"), script)
    outer:note_read(script.result, places.VALUE)
  end
  if not outer and not replay.reload then tracing.release_jit() end
  tracing.switch_to(outer)
  if not is_ok then return failure.of(result) end
  return nil, result
end

---Runs a script for the first time, and returns its result.
---@param name string
---@param path string
---@param source string
---@param chunk function The script as LuaJIT compiled it.
function scripts.run(name, path, source, chunk)
  ---@type reload.Script
  local script = { name = name, path = path, source = source, runs = {}, result = internals.new_cell(0) }
  script.was_required = tracing.current ~= nil and not tracing.current.run.has_callbacks
  local problem, result = on_behalf(script, function()
    local reload, earlier = replay.reload, by_name[script.name]
    -- A game may take a module out of `package.loaded` to have it run again.
    if earlier and not reload then drop(earlier) end
    if reload then
      reload.merge:remember(modules.package.loaded, script.name)
      reload.merge:on_failure(function() unlist(script) end)
    end
    by_name[script.name], scripts.all[#scripts.all + 1] = script, script

    local compiled, why = program.compile(script.path, script.source)
    if not compiled then
      script.refusal = scripts.refusal(script.path, why --[[@as string]])
      scripts.warn(script.refusal)
      tracing.release_jit()
      return (chunk(name, path))
    end
    script.program = compiled
    replay.visit(script)
    return internals.get_cell(script.result)
  end, discard)
  failure.rethrow(problem)
  return result
end

---Tells that a module that is already loaded is being required.
---@param name string
function scripts.require_again(name)
  local script = by_name[name]
  if not script or not tracing.current then return end
  local reload = replay.reload
  local problem = on_behalf(script, function() return reload and replay.visit(script) end)
  if reload then reload.failure = reload.failure or problem end
  failure.rethrow(problem)
end

---Ends what a script defines, and stops following it. False, and does nothing, if it has started anything or a
---statement depends on it.
---@param name string
---@return boolean
function scripts.forget(name)
  local script = by_name[name]
  if not script or script.was_required then return false end
  for _, run in next, script.runs do
    if run.has_started then return false end
  end
  discard(script)
  return true
end

---@param script reload.Script
---@return string? path Another file that its module is now in.
local function new_home(script)
  local is_read, source = pcall(system.read_script, script.path)
  script.is_missing = is_read and not source
  if not script.is_missing then return nil end
  -- Looking has these files watched, so the new one may also come later.
  for _, path in ipairs(modules.paths_for(script.name)) do
    -- One that cannot be read as text counts too, and the reload then says what is wrong with it.
    if select(2, pcall(system.read_script, path)) then return path end
  end
  return nil
end

---Has each script whose file is gone follow its module, as from `name.lua` to `name/init.lua`.
---@param paths string[] The files that have changed.
---@return string[] paths Those, and the new files.
function scripts.follow_moves(paths)
  local all, is_changed = table.move(paths, 1, #paths, 1, {}), {}
  for _, path in ipairs(paths) do
    is_changed[path] = true
  end
  for _, script in ipairs(scripts.all) do
    local home = (script.is_missing or is_changed[script.path]) and new_home(script)
    if home then
      modules.note_path(script.name, home)
      -- No text of that file is in effect yet, so even the same text reloads, and errors then name the new file.
      script.path, script.source, script.is_missing, all[#all + 1] = home, "", false, home
    end
  end
  return all
end

---The paths that the latest reload has given new text.
---@type string[]
scripts.edited = {}

---Whether a script passes the test, or one that it requires at any remove does.
---@param script reload.Script
---@param test fun(script: reload.Script): any
---@param seen table<reload.Script, true>
---@return boolean
local function reaches(script, test, seen)
  if seen[script] then return false end
  seen[script] = true
  if test(script) then return true end
  for _, run in next, script.runs do
    for _, required in ipairs(run.requires) do
      if reaches(required, test, seen) then return true end
    end
  end
  return false
end

---@param path string
---@return reload.Script?
function scripts.at(path)
  for _, script in ipairs(scripts.all) do
    if script.path == path then return script end
  end
  return nil
end

---@param script reload.Script
local function is_edited(script)
  for _, path in ipairs(scripts.edited) do
    if path == script.path then return true end
  end
  return false
end

---Whether the latest reload edited the script at `path`, or one that it requires at any remove.
---@param path string
---@return boolean
function scripts.is_affected(path)
  local script = scripts.at(path)
  return script ~= nil and reaches(script, is_edited, {})
end

---Whether the script at `path`, or one that it requires at any remove, has the path of a file in its text.
---@param path string
---@param file string
---@return boolean
function scripts.names(path, file)
  local script = scripts.at(path)
  return script ~= nil and reaches(script, function(other) return other.source:find(file, 1, true) end, {})
end

return scripts
