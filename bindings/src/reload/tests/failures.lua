local driver = ...
local case, edit, eq, list, refused = driver.case, driver.edit, driver.eq, driver.list, driver.refused

case("a syntax error names its line and changes nothing", "local M = { n = 1 }\nreturn M", function()
  local M = require("m")
  eq(refused("m", "1", "2", "m", "return M", "return M +"), "scripts/m.lua:2: unexpected symbol near '<eof>'")
  eq(M.n, 1)
end)

case("an error undoes all that came before it, in called functions too", {
  log = "local Log = { lines = { 'b', 'a' } }\nfunction Log.add(line) table.insert(Log.lines, line) end\nreturn Log",
  m = [[
local Log = require("log")
local M = { speed = 1, gone = true }
local calls = 0
function M.call() calls = calls + 1 return "old" .. calls end
return M]],
}, function()
  local M, Log = require("m"), require("log")
  local call = M.call
  M.speed = call() and 7
  local message = refused(
    "m",
    "speed = 1, gone = true",
    "speed = 2",
    "m",
    '"old"',
    '"new"',
    "m",
    "return M",
    [[
M.call() Log.add("c") table.sort(Log.lines) setmetatable(Log, {}) rawset(Log, "x", 1) leaked = 1
M.missing.field = 1
return M]]
  )
  eq(message, "scripts/m.lua:6: attempt to index field 'missing' (a nil value)")
  list(
    { M.speed, M.gone, call(), Log.lines, getmetatable(Log) or Log.x or _G.leaked or "clean" },
    "7 true old2 b a clean"
  )
  eq(M.call, call)
  edit("m", "M.missing.field = 1", "")
  list({ M.speed, M.gone or "gone", Log.lines }, "2 gone a b c")
end)

case(
  "files saved together fail together, and are tried again together",
  { a = "return { n = 1 }", b = "return { n = 1 }" },
  function()
    local a, b = require("a"), require("b")
    refused("a", "1", "2", "b", "1", "nil + 1")
    list({ a.n, b.n }, "1 1")
    edit("b", "nil + 1", "3")
    list({ a.n, b.n }, "2 3")
  end
)

case("an error in a module that was not edited undoes the edit", {
  tuning = "return { sizes = { 4 } }",
  m = "return { half = require('tuning').sizes[1] / 2 }",
}, function()
  require("m")
  eq(refused("tuning", "{ 4 }", "{}"):match("^.-:1:"), "scripts/m.lua:1:")
  list(require("tuning").sizes, "4")
end)

case(
  "a module that a failed edit loaded is not left loaded",
  { m = "return 1", extra = "runs = (runs or 0) + 1" },
  function()
    require("m")
    refused("m", "return", "require('extra') error('no') return")
    list({ package.loaded.extra or "unloaded", _G.runs or 0 }, "unloaded 0")
    edit("m", "error('no')", "")
    eq(_G.runs, 1)
  end
)

case(
  "a statement may catch the failure of a module",
  { m = "return {}", broken = "local n = 1\nerror('no', 0)" },
  function()
    local M = require("m")
    edit("m", "{}", "{ select(2, pcall(require, 'broken')) }")
    eq(M[1], "no")
    driver.write("broken", "return 5")
    eq(require("broken"), 5)
  end
)

case("a stack overflow at the top level is undone", "local M = { n = 1 }\nreturn M", function()
  local M = require("m")
  local message = refused("m", "return M", "local function dive() M.n = 0 return 1 + dive() end dive()\nreturn M")
  eq(message:match("stack overflow"), "stack overflow")
  eq(M.n, 1)
end)

case(
  "a broken file does not hold back one that is saved later",
  { a = "return { n = 1 }", b = "return { n = 1 }" },
  function()
    local a, b = require("a"), require("b")
    refused("a", "1", "require('extra')")
    list(driver.reload("a"), "")
    driver.logged()
    edit("b", "1", "2")
    eq(driver.logged():gsub("[%d.]+ ms", "N ms"), "info: reloaded scripts/b.lua in N ms; not yet scripts/a.lua")
    list({ a.n, b.n }, "1 2")
    driver.write("extra", "return 7")
    list(driver.reload("extra"), "scripts/a.lua")
    eq(a.n, 7)
  end
)

case(
  "a failed reload leaves the coroutines that it started or broke intact",
  [[
local M = {}
function M.count() for n = 1, 3 do coroutine.yield(n .. "old") end error("done") end
return M]],
  function()
    local M = require("m")
    local dead = coroutine.create(M.count)
    repeat
    until not coroutine.resume(dead)
    refused("m", '"old"', '"new" .. "er"', "m", "return M", "coroutine.wrap(M.count)() error('no')")
    collectgarbage()
    eq(coroutine.wrap(M.count)(), "1old")
    edit("m", "coroutine.wrap(M.count)() error('no')", "return M", "m", "local M", "\nlocal M")
    collectgarbage()
    eq(debug.traceback(dead):match("m%.lua:%d+"), "m.lua:2")
  end
)

case(
  "a module cannot yield while it loads",
  "coroutine.yield()",
  function()
    eq(
      select(2, coroutine.resume(coroutine.create(require), "m")):match("attempt.*"),
      "attempt to yield across C-call boundary"
    )
  end
)
