-- The blackboard of a machine's or a tree's agent.

local agents = require("inspector.brains.agents")
local sheet = require("inspector.objects.sheet")

local boards = {}

---Its rows cannot be edited, since a recording would have no way to name the agent. There are none once that has ended.
---@param arguments { id: integer, flipped: string[]? }
---@return SheetRow[]
function boards.sheet(arguments)
  local rows, agent = sheet.new(arguments.flipped), agents.find(arguments.id)
  if agent then sheet.add_entries(rows, agent.board) end
  return rows.rows
end

return boards
