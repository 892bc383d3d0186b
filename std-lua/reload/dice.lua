-- A statement that runs again draws the same numbers from `math.random` as it did the first time, so
-- that tuning a generator does not shuffle all that it made.

local ffi = require("ffi")

---Four 64-bit words, as `PRNGState` in LuaJIT's lj_def.h.
local STATE_BYTES = 32

local state = ffi.cast("char*", (select(2, debug.getupvalue(math.random, 1))))

local dice = {}

---Call this before a statement runs.
---@param earlier? string|false What `after` gave for its earlier run.
---@return string start The state that it begins with.
---@return string? played The state that play goes on with.
function dice.before(earlier)
  local current = ffi.string(state, STATE_BYTES)
  if not earlier then return current end
  ffi.copy(state, earlier, STATE_BYTES)
  return earlier, current
end

---Call this after it, with what `before` gave. Gives `start` if the statement has drawn a number.
---@param start string
---@param played? string
---@return string?
function dice.after(start, played)
  local has_drawn = ffi.string(state, STATE_BYTES) ~= start
  if played then ffi.copy(state, played, STATE_BYTES) end
  return has_drawn and start or nil
end

return dice
