-- `neap check` for prefab and scene files. A component's module is read, and never run.

local assets = require("core.assets")
local components = require("core.components")
local failure = require("core.failure")
local fs = require("native.fs").public
local library = require("prefabs.library")
local modules = require("core.modules")
local native = require("native.prefabs")

local check = {}

---By the path of its module, a type that stands in for the real one, and the real one's defaults if they can be told.
---@type table<string, [Kind, table<string, true>?]>
local stand_ins = {}

---@param module string
---@return Kind, table<string, any>?
function library.component(module) ---@diagnostic disable-line: duplicate-set-field
  local path, source = modules.find((module:gsub("/", ".")))
  if not stand_ins[path] then
    local names = native.declared_defaults(source)
    stand_ins[path] = { components.by_type[components.define(path)], names and {} }
    for _, name in ipairs(names or {}) do
      stand_ins[path][2][name] = true
    end
  end
  return stand_ins[path][1], stand_ins[path][2]
end

---A component's values have no types, so only what looks just like an asset's path is taken for one.
---@param text string
---@return string?
function library.note_text(text)
  if not text:find("^assets/[%w_/ -]+%.[%w.]*%w$") then return nil end
  local ok, exists = pcall(fs.exists, text)
  return ok and not exists and select(2, fs.read(text)) or nil
end

local load_asset = assets.load

---Scripts make render targets, so any that a file names is taken to exist.
function assets.load(path, kind) ---@diagnostic disable-line: duplicate-set-field
  local target = path:match("^target:(.*)")
  if target then require("native.material").define_target(target, 1, 1) end
  return (load_asset(path, kind))
end

---`Vm::check_prefab_files`.
---@param paths string[]
---@return Failure?, string[]
function check.files(paths)
  local session, first = library.session(true), nil
  for _, path in ipairs(paths) do
    require("native.frame").beat()
    first = failure.attempt(first, nil, library.read_top, session, path)
  end
  return first, session.problems
end

return check
