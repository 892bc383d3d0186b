-- The globals that a game's scripts get. The engine keeps the real ones to itself.

local failure = require("core.failure")
local modules = require("core.modules")
local recursion = require("core.recursion")
local settings = require("settings")
local system = require("native.system")
local time = require("native.time")

local game, game_package = modules.environment, modules.package

---@param library table
---@return table
local function copy(library)
  local result = {}
  for name, value in pairs(library) do
    result[name] = value
  end
  return result
end

local PLAIN = "_VERSION assert collectgarbage error gcinfo getmetatable ipairs next pairs pcall rawequal rawget rawlen "
  .. "rawset select setmetatable tonumber tostring type unpack xpcall"
for name in PLAIN:gmatch("%S+") do
  game[name] = _G[name]
end
game._G, game.require, game.package, game.neap = game, modules.require, game_package, require("core.api")

for _, name in ipairs({ "bit", "coroutine", "math", "string", "table" }) do
  game[name] = copy(require(name))
end
game.table.new, game.table.clear = require("table.new"), require("table.clear")
game.utf8 = require("lib.utf8")
-- What a game adds to `string` is a method of every string, as in plain Lua.
getmetatable("").__index = game.string
math.randomseed(settings.seed)

---Whether the engine, in the running coroutine, is in the middle of work that called the game back.
---@return boolean
local function is_in_callback()
  for level = 2, math.huge do
    local info = debug.getinfo(level, "f")
    if not info then break end
    if info.func == failure.attempt then return true end
  end
  return false
end

function game.coroutine.yield(...)
  if failure.depth > 0 and not select(2, coroutine.running()) and is_in_callback() then
    failure.raise("a hook, listener or clean-up cannot yield; start a task or a coroutine in it")
  end
  if failure.task_thread and failure.task_thread == coroutine.running() then
    failure.raise("a task cannot call coroutine.yield; use neap.task.wait_frames(1), or another wait")
  end
  return coroutine.yield(...)
end

-- These end in tail calls, so that an error about an argument names the game's line.
for _, name in ipairs({ "create", "wrap" }) do
  local make = coroutine[name]
  game.coroutine[name] = function(...)
    recursion.make_coroutine()
    return make(...)
  end
end

local gsub = string.gsub
function game.string.gsub(text, pattern, replacement, most)
  if type(replacement) ~= "string" then recursion.enter_gsub() end
  return gsub(text, pattern, replacement, most)
end

function game.print(...)
  local parts = { ... }
  for index = 1, select("#", ...) do
    parts[index] = tostring(parts[index])
  end
  system.write(table.concat(parts, "\t") .. "\n")
end

---Bytecode is refused, since LuaJIT does not verify it.
function game.load(chunk, name, _, environment) return load(chunk, name, "t", environment or game) end
game.loadstring = game.load

---A function, or a level of the stack as the wrapper's caller counts it, as a function.
---@param target any
---@return function?
local function function_at(target)
  if type(target) == "function" then return target end
  if type(target) ~= "number" then
    failure.raise("bad argument #1 (function or level expected, got %s)", type(target))
  end
  if target == 0 then return nil end
  local info = target > 0 and debug.getinfo(target + 2, "f") or failure.raise("bad argument #1 (invalid level)")
  return info.func
end

function game.getfenv(target)
  local func = function_at(target or 1)
  local environment = func and getfenv(func)
  return environment ~= _G and environment or game
end

function game.setfenv(target, environment)
  local func = function_at(target)
  if not func or getfenv(func) == _G then failure.raise("'setfenv' cannot change the environment of the engine") end
  return setfenv(func --[[@as function]], environment)
end

function game_package.seeall(module) setmetatable(module, { __index = game }) end

---Lua 5.1's way to declare a module, which older libraries use.
function game.module(name, ...)
  local module = game
  for part in name:gmatch("[^.]+") do
    if rawget(module, part) == nil then rawset(module, part, {}) end
    module = module[part]
  end
  module._M, module._NAME, module._PACKAGE = module, name, name:match("^(.*%.)") or ""
  game_package.loaded[name] = module
  game.setfenv(2, module)
  for _, option in ipairs({ ... }) do
    option(module)
  end
end

game.os = settings.trusted and copy(os) or { difftime = os.difftime }
game.os.clock = time.cpu
function game.os.time(date) return date and os.time(date) or date == nil and math.floor(time.unix()) or nil end
function game.os.date(format, moment) return os.date(format, moment or time.unix()) end

if settings.trusted then
  game.io, game.debug, game.ffi = io, debug, require("ffi")
  io.stdout:setvbuf("line")
else
  game.debug = {}

  ---As Lua's, but without the engine's frames.
  function game.debug.traceback(...)
    local thread, message, level = ...
    if type(thread) ~= "thread" then
      thread, message, level = coroutine.running(), ...
    end
    if message ~= nil and type(message) ~= "string" and type(message) ~= "number" then return message end
    level = thread == coroutine.running() and (level or 1) + 1 or level or 0
    local frames = debug.traceback(thread, "", level)
    frames = frames:gsub("\n\t%[C%]:[^\n]*\n\tneap:", "\n\tneap:"):gsub("\n\tneap:[^\n]*", "")
    return message and message .. frames or frames:sub(2)
  end

  ---As Lua's, but it hands out none of the engine's functions.
  function game.debug.getinfo(...)
    local thread, target, what = ...
    if type(thread) ~= "thread" then
      thread, target, what = coroutine.running(), ...
    end
    if type(target) ~= "function" and thread == coroutine.running() then target = (tonumber(target) or -2) + 1 end
    local info = debug.getinfo(thread, target, what)
    -- Libraries that guard the globals tell a script's top level by this.
    if info and info.what and failure.top_levels[debug.getinfo(thread, target, "f").func] then info.what = "main" end
    if info and info.func and info.func ~= target and getfenv(info.func) == _G then info.func = nil end
    return info
  end
end

for _, name in ipairs({
  "_G",
  "bit",
  "coroutine",
  "debug",
  "ffi",
  "io",
  "math",
  "os",
  "package",
  "string",
  "table",
  "utf8",
}) do
  game_package.loaded[name] = game[name]
end
game_package.loaded["table.new"], game_package.loaded["table.clear"] = game.table.new, game.table.clear

return game
