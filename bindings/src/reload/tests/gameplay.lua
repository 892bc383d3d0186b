local driver = ...
local case, edit, eq, frames, list, refused =
  driver.case, driver.edit, driver.eq, driver.frames, driver.list, driver.refused

local POOL = [[
local M = {}
M.prefab = { y = 1 }
M.pool = neap.pool.new({ prefab = M.prefab, name = "sparks", limit = 5 })
return M]]

case("a pool spawns its edited prefab, and what is live stays", POOL, function()
  local m = require("m")
  local old = m.pool:spawn()
  edit("m", "y = 1", "y = 2")
  list({ old.y, m.pool:spawn().y, #neap.pool.list() }, "1 2 1")
end)

case("an edited pool takes over the name, and the old one still serves", POOL, function()
  local m = require("m")
  local old = m.pool
  local node = old:spawn()
  edit("m", "limit = 5", "limit = 1")
  eq(neap.pool.find("sparks"), m.pool)
  list({ m.pool:spawn().y, m.pool:spawn() == nil, node.alive, old:spawn().y, #neap.pool.list() }, "1 true true 1 1")
end)

case("a failed reload leaves a pool its name", POOL, function()
  local old = require("m").pool
  refused("m", "limit = 5 })", "limit = 1 })\nerror('no')")
  eq(neap.pool.find("sparks"), old)
  list({ #neap.pool.list(), old:spawn().y }, "1 1")
end)

local TWEEN = [[
local M = { log = {} }
M.node = neap.scene.spawn({})
neap.tween.to(M.node, 1, { x = 60 }, { on_complete = function() table.insert(M.log, "old") end })
return M]]

case("a tween goes on through a reload, and calls its edited callback", TWEEN, function()
  local m = require("m")
  frames(30)
  edit("m", '"old"', '"new"')
  frames(30)
  list({ m.node.x, unpack(m.log) }, "60 new")
end)

case("an edited tween replaces the old one", TWEEN, function()
  local m = require("m")
  frames(30)
  edit("m", "x = 60", "y = 9")
  frames(60)
  list({ math.floor(m.node.x + 0.5), m.node.y, unpack(m.log) }, "30 9 old")
end)

case("a failed reload leaves a tween its field", TWEEN, function()
  local m = require("m")
  frames(30)
  refused("m", "return M", "neap.tween.to(M.node, 1, { x = -5 })\nerror('no')\nreturn M")
  frames(30)
  list({ m.node.x, unpack(m.log) }, "60 old")
end)

local FLOWS = [[
local M = { log = {} }
local function say() table.insert(M.log, "old") end
neap.task.graph({
  first = { run = function() neap.task.wait_frames(5) end },
  second = { after = { "first" }, run = function() say() end },
}, { name = "boot" })
return M]]

case("a graph's later steps run edited code", FLOWS, function()
  local m = require("m")
  frames(2)
  edit("m", '"old"', '"new"')
  frames(3)
  list(m.log, "new")
end)

case("an edited graph starts over in place of the old one", FLOWS, function()
  local m = require("m")
  frames(2)
  edit("m", 'name = "boot"', 'name = "start"')
  eq(neap.task.find("boot"), nil)
  frames(4)
  list(m.log, "")
  frames(1)
  list(m.log, "old")
end)
