-- The latest transitions of all machines, in a ring, so that the inspector can show what happened before it was opened.

local clock = require("core.clock")

local SIZE = 4096

---The transition with the number n, counted from 1, is at `n % SIZE + 1` in each list.
local moves = {
  SIZE = SIZE,
  count = 0,
  ---@type table<integer, table>
  agents = setmetatable({}, { __mode = "v" }),
  ---@type string[]
  froms = {},
  ---@type string[]
  tos = {},
  ---@type number[]
  times = {},
}

---@param agent table
---@param from string
---@param to string
function moves.note(agent, from, to)
  moves.count = moves.count + 1
  local at = moves.count % SIZE + 1
  moves.agents[at], moves.froms[at], moves.tos[at], moves.times[at] = agent, from, to, clock.now
end

return moves
