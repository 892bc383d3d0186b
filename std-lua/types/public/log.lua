---@meta _
-- Generated from Neap's source; edits here are lost.

---@alias neap.LogLevel "debug"|"info"|"warn"|"error"|"fatal"

---@class neap.LogFileOptions
---@field max_bytes neap.Count? The size of one file, from 1,024 to 1 GiB. 1 MiB by default.
---@field count neap.Count? How many files are kept, at most 100. 3 by default.

---@class neap.LogOptions
---@field tag string? What the message is about, by which it can be filtered.

---Messages for whoever runs the game. They go to standard error, and to a file if one is set. A message that is not a
---string is written as `neap.inspect` shows it.
---@class neap.log
neap.log = {}

---Detail for finding a fault.
---@param message any
---@param options neap.LogOptions?
function neap.log.debug(message, options) end

---Something ordinary happened.
---@param message any
---@param options neap.LogOptions?
function neap.log.info(message, options) end

---Something is missing or odd, and the game goes on.
---@param message any
---@param options neap.LogOptions?
function neap.log.warn(message, options) end

---Something failed. This does not raise.
---@param message any
---@param options neap.LogOptions?
function neap.log.error(message, options) end

---The game cannot go on. This does not end it: `neap.quit` does.
---@param message any
---@param options neap.LogOptions?
function neap.log.fatal(message, options) end

---Drops the messages below `level`: those with `tag` if that is given, and else all whose tag has no level of its own.
---At first nothing is dropped.
---@param level "debug"|"info"|"warn"|"error"|"fatal"|"off"|"default" "default" takes an earlier call back.
---@param tag string?
function neap.log.set_level(level, tag) end

---Whether the game's messages go to standard error. The engine's own always do.
---@param is_on boolean
function neap.log.set_console(is_on) end

---Adds all further messages, the engine's too, to a file. When it is full it becomes `path.1`, that one `path.2`, and
---so on.
---@param path string? Under `user/`. Without one, no file is written any more.
---@param options neap.LogFileOptions?
---@return boolean? # True, or nil if the file cannot be written.
---@return string? # Why not.
function neap.log.set_file(path, options) end

---Calls `handler` with each message of the game's that is not dropped, as it was given. What a handler itself logs
---does not reach the handlers.
---@param handler fun(level: neap.LogLevel, message: string, tag: string?)
---@return neap.Handle
function neap.log.on(handler) end

---Calls `section(...)`, logs how long that took in real time at the level "debug" with the tag "time", and gives its
---results.
---@param name string
---@param section function
---@param ... any
---@return any ...
function neap.log.time(name, section, ...) end
