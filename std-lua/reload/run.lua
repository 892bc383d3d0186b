-- A run is one execution of one top-level statement. `reload.history` orders runs in time.

local NONE = require("reload.places").NONE

---Its tables are `places.NONE` until they have an entry, since most never do.
---@class reload.Run
---@field script reload.Script
---@field was? number
---@field at? number
---@field reads reload.PlaceMap True for each place that it read; the length for `history.ALL` and `history.LENGTH`.
---@field writes reload.PlaceMap The boxed value that it left in each place of an object that it did not make.
---@field made reload.PlaceMap A copy of each object that it made, as it left it.
---@field calls table<integer, true> The identities of the functions that it called.
---@field requires reload.Script[]
---@field environment table Its globals.
---@field next_environment? table Those of the next statement, after `setfenv(1, ...)`.
---@field dice? string The state of `math.random` at its start, if it drew from it.
---@field has_returned? boolean
---@field has_callbacks? boolean Whether it made the engine call the game's code.
---@field failure? Failure
---@field is_forgotten? boolean

---The metatable of runs, which `reload.effects` makes that of a scope.
local Run = { __index = { reads = NONE, writes = NONE, made = NONE, calls = NONE, requires = NONE } }

---@param script reload.Script
---@param environment table
---@return reload.Run
function Run.new(script, environment) return setmetatable({ script = script, environment = environment }, Run) end

return Run
