-- Lua that is run by hand between frames, and that a replay runs again.

local embedding = require("core.embedding")
local system = require("native.system")

local commands = {}

---A command that fails is only logged. It may have failed when it was typed, too, after doing some of its work.
---@param codes string[]
function commands.replay(codes)
  for _, code in ipairs(codes) do
    local problem = embedding.evaluate(code, {}, 0)
    if problem then system.log("warn", ("a recorded command failed: %s"):format(problem.message)) end
  end
end

return commands
