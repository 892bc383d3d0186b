local events = require("core.events")
local failure = require("core.failure")
local native = require("native.logging")
local scope = require("core.scope")
local system = require("native.system")
local time = require("native.time").public

---@alias neap.LogLevel "debug"|"info"|"warn"|"error"|"fatal"

---@class neap.LogOptions
---@field tag? string What the message is about, by which it can be filtered.

---@class neap.LogFileOptions
---@field max_bytes? neap.Count The size of one file, from 1,024 to 1 GiB. 1 MiB by default.
---@field count? neap.Count How many files are kept, at most 100. 3 by default.

local RANKS = { debug = 1, info = 2, warn = 3, error = 4, fatal = 5, off = 6 }
local MAX_MESSAGE_BYTES = 65536
---An event that no script can name, as it is not a string.
---@type any
local LOGGED = {}

local least_rank, has_console, is_in_handler = RANKS.debug, true, false
---@type table<string, integer>
local least_rank_by_tag = {}

---@param level neap.LogLevel
---@param message any
---@param options? neap.LogOptions
local function write(level, message, options)
  local tag = options and options.tag
  if RANKS[level] < (least_rank_by_tag[tag] or least_rank) then return end
  if type(message) ~= "string" then message = require("core.inspect")(message, {}) end
  local text = tag and ("[%s] %s"):format(tag, message) or message
  if #text > MAX_MESSAGE_BYTES then text = text:sub(1, MAX_MESSAGE_BYTES) .. "..." end
  if has_console then
    system.log(level, text)
  else
    native.record(level, text)
  end
  if is_in_handler then return end
  is_in_handler = true
  local problem = failure.attempt(nil, nil, events.emit, events.game, LOGGED, level, message, tag)
  is_in_handler = false
  failure.rethrow(problem)
end

---Messages for whoever runs the game. They go to standard error, and to a file if one is set. A message that is not a
---string is written as `neap.inspect` shows it.
---@class neap.log
local log = {}

---Detail for finding a fault.
---@param message any
---@param options? neap.LogOptions
function log.debug(message, options) write("debug", message, options) end

---Something ordinary happened.
---@param message any
---@param options? neap.LogOptions
function log.info(message, options) write("info", message, options) end

---Something is missing or odd, and the game goes on.
---@param message any
---@param options? neap.LogOptions
function log.warn(message, options) write("warn", message, options) end

---Something failed. This does not raise.
---@param message any
---@param options? neap.LogOptions
function log.error(message, options) write("error", message, options) end

---The game cannot go on. This does not end it: `neap.quit` does.
---@param message any
---@param options? neap.LogOptions
function log.fatal(message, options) write("fatal", message, options) end

---Drops the messages below `level`: those with `tag` if that is given, and else all whose tag has no level of its own.
---At first nothing is dropped.
---@param level "debug"|"info"|"warn"|"error"|"fatal"|"off"|"default" "default" takes an earlier call back.
---@param tag? string
function log.set_level(level, tag)
  if tag then
    least_rank_by_tag[tag] = RANKS[level]
  else
    least_rank = RANKS[level] or RANKS.debug
  end
end

---Whether the game's messages go to standard error. The engine's own always do.
---@param is_on boolean
function log.set_console(is_on) has_console = is_on end

---Adds all further messages, the engine's too, to a file. When it is full it becomes `path.1`, that one `path.2`, and
---so on.
---@param path? string Under `user/`. Without one, no file is written any more.
---@param options? neap.LogFileOptions
---@return boolean? # True, or nil if the file cannot be written.
---@return string? # Why not.
function log.set_file(path, options)
  local max_bytes, count = options and options.max_bytes or 2 ^ 20, options and options.count or 3
  if max_bytes < 1024 or max_bytes > 2 ^ 30 then
    failure.raise("neap.log.set_file: 'options.max_bytes' must be from 1024 to %d, not %d", 2 ^ 30, max_bytes)
  end
  if count > 100 then failure.raise("neap.log.set_file: 'options.count' must be at most 100, not %d", count) end
  if not path then
    native.close_file()
    return true
  end
  local is_open, problem = native.open_file(path, max_bytes, count)
  return is_open, problem
end

---Calls `handler` with each message of the game's that is not dropped, as it was given. What a handler itself logs
---does not reach the handlers.
---@param handler fun(level: neap.LogLevel, message: string, tag: string?)
---@return neap.Handle
function log.on(handler) return (events.on(scope.ambient, events.game, LOGGED, handler)) end

---@param name string
---@param began number
---@param ... any
---@return any ...
local function report_time(name, began, ...)
  write("debug", ("%s took %.3f ms"):format(name, (time.real() - began) * 1000), { tag = "time" })
  return ...
end

---Calls `section(...)`, logs how long that took in real time at the level "debug" with the tag "time", and gives its
---results.
---@param name string
---@param section function
---@param ... any
---@return any ...
function log.time(name, section, ...) return report_time(name, time.real(), section(...)) end

return log
