-- Lua that is run by hand between frames, and that a replay runs again.

local failure = require("core.failure")
local inspect = require("core.inspect")
local modules = require("core.modules")
local native = require("native.frame")
local replay = require("native.replay")
local system = require("native.system")

local commands = {}

local SHOWN, MOST_RESULTS = { depth = 3, items = 200 }, 100

---@param code string An expression, or statements.
---@return function?, string?
function commands.compile(code)
  local chunk = load("return " .. code, "=console", "t", modules.environment)
  if chunk then return chunk end
  return load(code, "=console", "t", modules.environment)
end

---Runs a command among the game's globals, and does not record it. Showing its results may run the game's
---metamethods, so that is part of it.
---@param code string
---@return Failure?, string[] results
function commands.run(code)
  local texts = {}
  local problem = failure.attempt(nil, nil, function()
    local chunk, mistake = commands.compile(code)
    local results = table.pack((chunk or error(mistake, 0))())
    for index = 1, math.min(results.n, MOST_RESULTS) do
      texts[index] = inspect(results[index], SHOWN)
    end
  end)
  native.beat()
  return problem, texts
end

---A command that fails is only logged. It may have failed when it was typed, too, after doing some of its work.
---@param codes string[]
function commands.replay(codes)
  for _, code in ipairs(codes) do
    local problem = commands.run(code)
    if problem then system.log("warn", ("a recorded command failed: %s"):format(problem.message)) end
  end
end

---Runs a new command, and records it unless `is_harmless` then says that a replay can do without.
---@param code string
---@param is_harmless fun(problem: Failure?): boolean
---@return Failure?, string[] results
function commands.perform(code, is_harmless)
  -- Those that a recording has for this moment come first, as they will when it is played again.
  commands.replay(replay.take_commands())
  local problem, results = commands.run(code)
  if problem and problem.message:find("limits.watchdog_seconds", 1, true) then
    -- Each replay would wait as long, and stop it somewhere else.
    replay.add_change_by_hand("ran a command that did not end")
  elseif not is_harmless(problem) then
    replay.add_command(code)
  end
  return problem, results
end

return commands
