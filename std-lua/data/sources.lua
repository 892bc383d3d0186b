-- The tables and translations that a game has opened, and keeping them in step with their files.

local Version = require("data.version")
local data = require("core.data")
local definitions = require("core.definitions")
local events = require("core.events")
local failure = require("core.failure")
local frame = require("core.frame")
local inspect = require("core.inspect")
local native = require("native.table")
local normalize = require("native.fs").normalize
local system = require("native.system")

local sources = {}

---@class SourceKind
---@field is_translations boolean
---@field create fun(source: TableSource, former: TableSource?): table Gives what the game holds.
---@field revise fun(source: TableSource, old: TableVersion) Follows a new version. It runs no game code.

---@class TableSource
---@field kind SourceKind
---@field path string
---@field options table
---@field signature string The kind, path and options, as one text.
---@field origin string The kind, path and sheet, and the script that first opened it.
---@field version TableVersion
---@field files table<string, true> What it was read from, or what it was last tried from.
---@field is_waiting boolean? Its files have changed, and could not be taken up.
---@field face table

---@type TableSource[]
local all = {}
---@type table<string, TableSource>
local by_signature = {}

local WHOLE = { depth = 8, items = math.huge }

local follow_file

---@param source TableSource
---@param files string[]
local function watch(source, files)
  source.files = {}
  for _, path in ipairs(files) do
    source.files[path] = true
    definitions.files[path] = definitions.files[path] or follow_file
  end
end

---Reads some sources again. They may refer to each other, so all take the news or none does.
---@param group TableSource[]
---@return string? problems
local function refresh(group)
  local versions, problems, is_said = {}, {}, {}
  for index, source in ipairs(group) do
    local version, problem, files = Version.read(source.path, source.options, source.kind.is_translations)
    versions[index] = version
    watch(source, files)
    if problem and not is_said[problem] then
      problems[#problems + 1], is_said[problem] = problem, true
    end
  end
  for index, source in ipairs(group) do
    local unused = versions[index]
    source.is_waiting = problems[1] ~= nil
    if not problems[1] then
      source.version, unused = unused, source.version
      source.kind.revise(source, unused)
    end
    if unused then unused:release() end
  end
  return problems[1] and table.concat(problems, "\n")
end

---@param group TableSource[]
local function announce(group)
  for _, source in ipairs(group) do
    local problem = failure.attempt(nil, nil, events.emit, events.game, "table_changed", source.face)
    if problem then failure.log(problem) end
  end
end

---Those that depend on the changed files, and those that were held back along with any of them.
---@param paths string[]
---@return TableSource[]
local function affected_by(paths)
  local changed, related, group = {}, {}, {}
  for _, path in ipairs(paths) do
    changed[path] = true
  end
  local function uses(source, files)
    for path in pairs(source.files) do
      if files[path] then return true end
    end
  end
  for _, source in ipairs(all) do
    for path in pairs(uses(source, changed) and source.files or {}) do
      related[path] = true
    end
  end
  for _, source in ipairs(all) do
    if uses(source, changed) or source.is_waiting and related[source.path] then group[#group + 1] = source end
  end
  return group
end

---@param path string
function follow_file(path)
  local group = affected_by({ path })
  if not group[1] then definitions.files[path] = nil end
  local problems = refresh(group)
  if problems then error(problems, 0) end
  announce(group)
end

---@param group TableSource[]
local function refresh_or_log(group)
  local problems = refresh(group)
  if problems then return system.log("error", problems .. "\nThe last good version stays in use.") end
  announce(group)
end

local function follow_mounts()
  if native.has_new_mounts() then refresh_or_log(affected_by(native.covered_files())) end
end

---When a reload has edited the options of a script's call, the rows that play took from the old table get them too.
---That is known to be meant only if the script had just one such call.
---@param source TableSource
---@return TableSource? former
local function succeed(source)
  local formers = {}
  for _, other in ipairs(definitions.on_commit and all or {}) do
    if other.origin == source.origin then
      if formers[1] and formers[1].signature ~= other.signature then return nil end
      formers[#formers + 1] = other
    end
  end
  if not formers[1] then return nil end
  definitions.when_final(function(first)
    by_signature[formers[1].signature] = nil
    for _, former in ipairs(formers) do
      former.options, former.signature = source.options, source.signature
    end
    refresh_or_log(formers)
    return first
  end)
  return formers[#formers]
end

---@param kind SourceKind
---@param path string
---@param options? table
---@return any
function sources.open(kind, path, options)
  follow_mounts()
  path, options = normalize(path), options or {}
  local name = ("%s %q "):format(kind.is_translations, path)
  local signature = name .. inspect(options, WHOLE)
  local source = by_signature[signature]
  if source then
    -- Nothing watches user/, which the game itself may have written.
    local problems = path:find("^user/") and refresh({ source })
    if problems then failure.raise("%s", problems) end
    return source.face
  end

  local version, problems, files = Version.read(path, options, kind.is_translations)
  if not version then return failure.raise("%s", problems) end
  local script = (failure.caller() or ""):gsub(":%d+$", "")
  ---@diagnostic disable-next-line: missing-fields
  source = { kind = kind, path = path, options = data.copy(options), signature = signature, version = version }
  source.origin = ("%s%q %s"):format(name, options.sheet or "", script)
  source.face = kind.create(source, succeed(source))
  watch(source, files)
  if not all[1] then frame.add_once("input", follow_mounts) end
  all[#all + 1], by_signature[signature] = source, source
  return source.face
end

return sources
