-- Loading config files, and keeping the tables that scripts hold in step with them.
--
-- Each load gives tables of its own. While files are watched, a file's last good value is kept apart as the original,
-- and each table that was given out remembers the part of the original that it is a copy of. When the file changes,
-- the old and new originals are paired part by part, and each copy that is still in use gets what differs between its
-- pair. So it does not matter which part of a file a script holds on to, and what play changed stays.

local definitions = require("core.definitions")
local events = require("core.events")
local failure = require("core.failure")
local formats = require("data.formats")
local fs = require("native.fs")
local settings = require("settings")
local strict = require("core.strict")

local config = {}

local FORMATS = { acn = true, json = true, msgpack = true, rv = true, toml = true }

---One file, read in one way.
---@class ConfigSource
---@field format string
---@field options neap.DecodeOptions
---@field original any
---@field copies table<table, table> The part of the original that each stands for. Its keys are weak.

---@type table<string, ConfigSource[]>
local sources_by_path = {}

---@param path string
---@param format string
---@param options neap.DecodeOptions
---@return any value
---@return string? message
local function read(path, format, options)
  local bytes, message = fs.public.read(path)
  if not bytes then return nil, message end
  local value, mistake = formats.decode(format, bytes, options, path)
  return value, mistake
end

---@param source ConfigSource
---@param part any
---@return any
local function hand_out(source, part)
  if type(part) ~= "table" then return part end
  local copy = {}
  for key, value in next, part do
    copy[key] = hand_out(source, value)
  end
  source.copies[copy] = part
  return copy
end

---Whether a change from `old` to `new` is one inside a table, or none at all.
---@param old any
---@param new any
---@return boolean
local function stays(old, new)
  return old == new or old ~= old and new ~= new or type(old) == "table" and type(new) == "table"
end

---Notes which new table has taken the place of each old one.
---@param old table
---@param new table
---@param successors table<table, table>
---@return boolean is_changed
local function pair(old, new, successors)
  local is_changed = false
  successors[old] = new
  for key, value in next, old do
    is_changed = not stays(value, new[key])
      or type(value) == "table" and pair(value, new[key], successors)
      or is_changed
  end
  for key in next, new do
    is_changed = is_changed or old[key] == nil
  end
  return is_changed
end

---@param source ConfigSource
---@param original any
local function revise(source, original)
  local successors, copies = {}, source.copies
  if type(source.original) == "table" and type(original) == "table" then
    if not pair(source.original, original, successors) then return end
  end
  source.original, source.copies = original, setmetatable({}, { __mode = "k" })
  for copy, old in next, copies do
    local new = successors[old]
    source.copies[copy] = new
    for key in next, new and old or {} do
      if new[key] == nil then rawset(copy, key, nil) end
    end
    for key, value in next, new or {} do
      if not stays(old[key], value) then rawset(copy, key, hand_out(source, value)) end
    end
  end
end

---@param path string
local function follow_file(path)
  for _, source in ipairs(sources_by_path[path]) do
    local original, message = read(path, source.format, source.options)
    if message then error(message, 0) end
    revise(source, original)
  end
  local problem = failure.attempt(nil, nil, events.emit, events.game, "config_changed", path)
  if problem then failure.log(problem) end
end

---@param path string
local function watch(path)
  -- The file may also be a prefab, a tree or a table's schema.
  local other = definitions.files[path]
  sources_by_path[path] = {}
  definitions.files[path] = function()
    if other then other(path) end
    follow_file(path)
  end
end

---@param path string
---@param format string
---@param options neap.DecodeOptions
---@return ConfigSource?
local function find(path, format, options)
  for _, source in ipairs(sources_by_path[path] or {}) do
    local its = source.options
    if source.format == format and its.encoding == options.encoding and its.null == options.null then return source end
  end
end

---@param path string
---@param options neap.LoadOptions
---@return any value
---@return string? message
function config.load(path, options)
  path = fs.normalize(path)
  local format = options.format or (path:match("%.(%w+)$") or ""):lower()
  if not FORMATS[format] then
    local advice = "give the option 'format'" .. strict.hint(format, FORMATS)
    failure.raise("neap.data.load: the extension of '%s' names no format, so %s", path, advice)
  end
  local value, message = read(path, format, options)
  if path:find("^user/") then return value, message end

  -- If a file has been broken since it was first loaded, the watcher says so.
  local source = find(path, format, options)
  if message and not source then failure.raise("%s", message) end
  if not settings.watching then return value end
  if not source then
    source = { format = format, options = { encoding = options.encoding, null = options.null }, copies = {} }
    if not sources_by_path[path] then watch(path) end
    table.insert(sources_by_path[path], source)
  end
  if not message then revise(source, value) end
  return hand_out(source, source.original)
end

return config
