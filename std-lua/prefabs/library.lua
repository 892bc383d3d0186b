-- The prefab and scene files that have been read, and reading them with all that they name.

local components = require("core.components")
local definitions = require("core.definitions")
local failure = require("core.failure")
local modules = require("core.modules")
local native = require("native.prefabs")
local normalize = require("native.fs").normalize
local reader = require("prefabs.reader")
local review = require("prefabs.review")
local strict = require("core.strict")

local library = {}

local MAX_NESTING, MOST_REPORTED = 64, 20

---A file that has no mistake.
---@class PrefabFile
---@field spec neap.Spec
---@field file table As it was parsed.
---@field uses table<string, true> The files that it names.
---@field kinds table<string, Kind> The components that it names, by module.
---@field was_built? boolean Whether each of its nodes is known to build.
---@field pending? table The reload that read it, until that is final.

---@type table<string, PrefabFile>
library.files = {}

---Reading some files. It changes nothing until it is given to `library.keep`.
---@class Session
---@field fresh table<string, PrefabFile|false> What it has read; false for a file with mistakes.
---@field stale table<string, "edited"|"affected"> The files in the library that it reads again.
---@field chain string[] The files that it is in the middle of.
---@field problems string[]
---@field builds boolean Whether it builds each node, which finds the mistakes that only the parts themselves know.

---@param builds boolean
---@param stale? table<string, "edited"|"affected">
---@return Session
function library.session(builds, stale)
  return { fresh = {}, stale = stale or {}, chain = {}, problems = {}, builds = builds }
end

---The type of component that a module returns, and its defaults.
---@param module string
---@return Kind, table<string, any>?
function library.component(module)
  local value = modules.require(module)
  local kind = components.by_type[value]
    or failure.raise("the module '%s' must return a component type, not %s", module, strict.show(value))
  return kind, kind.defaults
end

---What is wrong with a string among a component's overrides.
---@type (fun(text: string): string?)?
library.note_text = nil

---@param path string
local function reload(path) require("prefabs.reload").file(path) end

-- Before pools read their prefabs again.
table.insert(
  definitions.after_reload,
  1,
  function(first) return (failure.attempt(first, nil, require("prefabs.reload").follow_scripts)) end
)

---@param session Session
---@param path string
---@param file table
---@return PrefabFile|false
local function judge(session, path, file)
  local uses, kinds = {}, {}
  ---@type Reading
  local reading = {
    path = path,
    file = file,
    problems = {},
    nodes = {},
    note_text = library.note_text,
    nested = function(name)
      local entry, why = library.read(session, name)
      if entry then uses[normalize(name)] = true end
      return entry and entry.spec, why
    end,
    component = function(module)
      local kind, defaults = library.component(module)
      kinds[module] = kind
      return kind, defaults
    end,
  }
  local spec, problems = reader.read(reading), reading.problems
  if not problems[1] then review.tree(reading, spec) end
  if not problems[1] and session.builds then review.parts(reading) end
  table.sort(problems, function(a, b) return a.line < b.line or a.line == b.line and a.text < b.text end)
  for index = 1, math.min(#problems, MOST_REPORTED) do
    local problem = problems[index]
    if problem.text ~= "" then
      table.insert(session.problems, ("%s:%d: %s"):format(path, problem.line, problem.text))
    end
  end
  return not problems[1] and { spec = spec, file = file, uses = uses, kinds = kinds, was_built = session.builds }
end

---The file at a path, unless a reload that has failed read it: its components may be gone.
---@param path string
---@return PrefabFile?
function library.known(path)
  local entry = library.files[path]
  return entry and (not entry.pending or entry.pending == definitions.on_commit) and entry or nil
end

---A file, or nil and why whoever names it is wrong. That is "" if the mistakes are the file's own, which are then
---among the session's.
---@param session Session
---@param name string
---@return PrefabFile?, string?
function library.read(session, name)
  local is_path, path = pcall(normalize, name)
  if not is_path then return nil, reader.unblamed(path) end
  if not path:find("%.prefab%.toml$") and not path:find("%.scene%.toml$") then
    return nil, ("the path of a prefab must end in .prefab.toml or .scene.toml, not %s"):format(strict.show(name))
  end
  local chain, known = session.chain, library.known(path)
  if known and not session.stale[path] then return known end
  if session.fresh[path] ~= nil then return session.fresh[path] or nil, "" end
  for index, outer in ipairs(chain) do
    if outer == path then
      return nil, ("a cycle of prefabs: %s -> %s"):format(table.concat(chain, " -> ", index), path)
    end
  end
  if #chain == MAX_NESTING then return nil, ("prefab files nest at most %d deep"):format(MAX_NESTING) end
  definitions.files[path] = reload
  local file = known and session.stale[path] == "affected" and known.file
  if not file then
    local is_there, result, mistake = pcall(native.read, path)
    if not is_there then return nil, reader.unblamed(result) end
    file, session.problems[#session.problems + 1] = result, mistake
  end
  table.insert(chain, path)
  session.fresh[path] = file and judge(session, path, file) or false
  table.remove(chain)
  return session.fresh[path] or nil, ""
end

---Reads a file that no other names, and gives whether it has no mistake.
---@param session Session
---@param name string
---@return boolean
function library.read_top(session, name)
  local entry, why = library.read(session, name)
  if not entry and why ~= "" then table.insert(session.problems, why) end
  return entry ~= nil
end

---Puts what a session without problems has read into the library.
---@param session Session
function library.keep(session)
  for path, entry in pairs(session.fresh) do
    ---@cast entry PrefabFile
    library.files[path], entry.pending = entry, definitions.on_commit
    definitions.when_final(function(first)
      entry.pending = nil
      return first
    end)
  end
end

---@param session Session
function library.raise(session)
  failure.raise("%s", table.concat(session.problems, "\n", 1, math.min(#session.problems, MOST_REPORTED)))
end

---A node could not be built. If the same goes wrong with one of a file, this raises that, with its line.
---@param message any
function library.explain(message)
  if review.is_building then return end
  local stale, ending = {}, ": " .. reader.unblamed(message)
  for path, entry in pairs(library.files) do
    stale[path] = not entry.was_built and "affected" or nil
  end
  local session = library.session(true, stale)
  for path in pairs(stale) do
    library.files[path].was_built = library.read_top(session, path)
  end
  table.sort(session.problems)
  for _, problem in ipairs(session.problems) do
    if problem:sub(-#ending) == ending then failure.raise("%s", problem) end
  end
end

---A file's spec, and its path in the plainest spelling. Raises its mistakes.
---@param name string
---@return neap.Spec, string
function library.spec(name)
  local path = library.files[name] and name or normalize(name)
  if not library.known(path) then
    local session = library.session(false)
    if not library.read_top(session, path) then library.raise(session) end
    library.keep(session)
  end
  return library.files[path].spec, path
end

return library
