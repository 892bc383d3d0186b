-- LuaJIT bounds its own stack, but not the host's. Recursion through `string.gsub`, whose frame is large,
-- or through new coroutines, each with a Lua stack of its own, would overflow that and end the process.
--
-- An error can unwind any number of levels unseen, so the depth is not tracked: every so many calls it is counted.

local failure = require("core.failure")

local recursion = {}

local MAX_DEPTH, CALLS_BETWEEN_COUNTS = 200, 50
---Finding a frame takes time in proportion to its level. Lua's stack holds only a few times as many as this.
local MAX_LEVELS = 6000

---Makes a function to call before each new level, which raises once `count` finds too many.
---@param what string
---@param count fun(): integer
---@return fun()
local function guard(what, count)
  local calls = 0
  return function()
    calls = calls + 1
    if calls < CALLS_BETWEEN_COUNTS then return end
    if count() > MAX_DEPTH then failure.raise("stack overflow: %s nest at most %d deep", what, MAX_DEPTH) end
    calls = 0
  end
end

recursion.enter_gsub = guard("calls of string.gsub", function()
  local count = 0
  for level = 1, debug.getinfo(MAX_DEPTH, "f") and MAX_LEVELS or 0 do
    local info = debug.getinfo(level, "f")
    if not info or count > MAX_DEPTH then break end
    if info.func == string.gsub then count = count + 1 end
  end
  return count
end)

---The coroutines that have made others, and may be waiting for them.
---@type table<thread, true>
local makers = setmetatable({}, { __mode = "k" })

local check_makers = guard("coroutines", function()
  local count = 0
  for thread in next, makers do
    local status = coroutine.status(thread)
    if status == "normal" or status == "running" then
      count = count + 1
    else
      makers[thread] = nil
    end
  end
  return count
end)

function recursion.make_coroutine()
  makers[coroutine.running()] = true
  check_makers()
end

return recursion
