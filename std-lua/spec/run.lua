-- Where the host enters a spec file.

local failure = require("core.failure")
local modules = require("core.modules")
local native = require("native.frame")
local suite = require("spec.suite")
local system = require("native.system")

local run = {}

---Each hook and test has the watchdog's whole limit, also after one that went past it.
---@type spec.Attempt
local function attempt(fn)
  native.beat()
  local problem = failure.attempt(nil, nil, fn)
  native.beat()
  return problem
end

---@param file string
---@param place integer[]
---@return nil
---@return spec.Outcome
function run.visit(file, place)
  local visit = suite.new_visit()
  -- Only the files in tests/ see the vocabulary, so the game runs with the globals that it always has.
  local game = modules.environment
  local environment = setmetatable(suite.vocabulary(visit), { __index = game, __newindex = game })

  local run_module = modules.run
  ---@diagnostic disable-next-line: duplicate-set-field
  function modules.run(name, path, source)
    if not path:find("^tests/") then return run_module(name, path, source) end
    local chunk, problem = load(source, "@" .. path, "t", environment)
    if not chunk then error(problem, 0) end
    return (chunk(name, path))
  end
  modules.package.path = modules.package.path .. ";tests/?.lua;tests/?/init.lua"

  local function body()
    local source, problem = system.read_script(file)
    modules.run(file, file, source or error(problem, 0))
  end
  return nil, suite.walk(visit, body, place, attempt)
end

return run
