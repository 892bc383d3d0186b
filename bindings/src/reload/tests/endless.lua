local driver = ...
local case, edit, eq, refused = driver.case, driver.edit, driver.eq, driver.refused

case("an endless loop at the top level is stopped and undone", "local M = { n = 1 }\nreturn M", function()
  local M = require("m")
  local message = refused("m", "return M", "while true do M.n = M.n + 1 end\nreturn M")
  eq(message:match("^.-without returning"), "scripts/m.lua:2: the script ran for more than 1 s without returning")
  eq(M.n, 1)
  edit("m", "while true do M.n = M.n + 1 end", "M.n = 5")
  eq(M.n, 5)
end)
