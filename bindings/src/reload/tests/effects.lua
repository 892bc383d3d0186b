local driver = ...
local case, edit, eq, frames, list, refused =
  driver.case, driver.edit, driver.eq, driver.frames, driver.list, driver.refused

local WITNESS = [[
local Witness = neap.component("Witness", { tag = "" })
seen = {}
function Witness:init() table.insert(seen, "+" .. self.tag) end
function Witness:destroyed(reason) table.insert(seen, "-" .. self.tag .. ":" .. reason) end
return Witness]]

case(
  "a timer keeps its phase while only its callback is edited",
  [[
local M = { rings = 0 }
local PERIOD = 0.5
neap.timer.every(PERIOD, function() M.rings = M.rings + 1 end)
return M]],
  function()
    local M = require("m")
    frames(20)
    edit("m", "+ 1", "+ 10")
    frames(10)
    eq(M.rings, 10)
    edit("m", "0.5", "0.25")
    frames(30)
    eq(M.rings, 30)
    edit("m", "neap.timer.every(PERIOD,", "select(1,")
    frames(60)
    eq(M.rings, 30)
  end
)

case(
  "a timer that has rung does not ring again",
  "rings = 0\nneap.timer.after(0, function() rings = rings + 1 end)",
  function()
    require("m")
    frames(2)
    edit("m", "+ 1", "+ 2")
    frames(2)
    eq(_G.rings, 1)
  end
)

case(
  "of two like subscriptions, the deleted one ends",
  [[
heard = {}
neap.events.on("horn", function() table.insert(heard, "left") end)
neap.events.on("horn", function() table.insert(heard, "right") end)]],
  function()
    require("m")
    edit("m", 'neap.events.on("horn", function() table.insert(heard, "left") end)', "")
    neap.events.emit("horn")
    list(_G.heard, "right")
  end
)

case(
  "a retired subscription hears nothing during the reload",
  [[
local M = {}
local GAIN = 1
neap.events.on("coin", (function(gain) return function() M.sum = (M.sum or 0) + gain end end)(GAIN))
return M]],
  function()
    local M = require("m")
    edit("m", "GAIN = 1", "GAIN = 10", "m", "return M", "neap.events.emit('coin')\nreturn M")
    eq(M.sum, 10)
  end
)

case(
  "what a statement starts on a manager ends when the statement is edited",
  [[
local Game = neap.manager("Game", { total = 0 })
Game:on("a", function() Game.total = Game.total + 1 end)
return Game]],
  function()
    local Game = require("m")
    edit("m", '"a"', '"b"')
    neap.events.emit("a")
    neap.events.emit("b")
    eq(Game.total, 1)
  end
)

case("an edited spawn takes over the names of the old one", {
  witness = WITNESS,
  main = [[
local Witness = require("witness")
ship = neap.scene.spawn({ name = "Ship", mount = "ship", x = 1,
  components = { Witness({ tag = "a" }, { name = "Pilot" }) }, children = { { name = "Gun" } } })]],
}, function()
  local old = _G.ship
  edit("main", 'tag = "a"', 'tag = "b"')
  list({ old.alive, _G.seen, neap.scene.count() }, "false +a +b -a:reloaded 2")
  eq(neap.scene.find("Ship"), _G.ship)
  eq(neap.scene.find("Gun").parent, _G.ship)
  eq(neap.scene.find("Pilot").tag, "b")
end)

case("a spawn follows its prefab, but not its components' code or defaults", {
  witness = WITNESS,
  prefab = "return { x = 1, components = { require('witness') } }",
  main = "ship = neap.scene.spawn(require('prefab'))",
}, function()
  local old = _G.ship
  edit(
    "witness",
    '"+"',
    '"*"',
    "witness",
    'tag = ""',
    'tag = "t"',
    "witness",
    "return",
    "function Witness:update() end\nreturn"
  )
  eq(_G.ship, old)
  edit("prefab", "x = 1", "x = 2")
  list({ old.alive, _G.ship.x, _G.seen }, "false 2 + *t -t:reloaded")
end)

case(
  "statements that found a replaced node run again",
  [[
neap.scene.spawn({ name = "Deck", x = 1 })
local deck = neap.scene.find("Deck")
neap.scene.spawn({ name = "Mast", parent = neap.scene.find("Deck") })
neap.scene.find("Deck").y = 7
return function() return deck end]],
  function()
    local get_deck = require("m")
    edit("m", "x = 1", "x = 2")
    list({ get_deck().x, get_deck().y }, "2 7")
    eq(neap.scene.find("Mast").parent, get_deck())
  end
)

case("a component that a statement added is replaced with it", {
  witness = WITNESS,
  main = "ship = neap.scene.spawn({})\nship:add(require('witness')({ tag = 'a' }), { mount = 'eye' })",
}, function()
  edit("main", "'a'", "'b'")
  list({ #_G.ship:components(), _G.ship:get("eye").tag, _G.seen }, "1 b +a +b -a:reloaded")
end)

case(
  "what init and destroyed count is play's",
  [[
local M = { alive = 0 }
local Ant = neap.component("Ant", {})
function Ant:init() M.alive = M.alive + 1 end
function Ant:destroyed() M.alive = M.alive - 1 end
for _ = 1, 3 do neap.scene.spawn({ components = { Ant } }) end
return M]],
  function()
    local M = require("m")
    edit("m", "1, 3", "1, 5")
    list({ M.alive, neap.scene.count() }, "5 5")
    refused("m", "1, 5", "1, 2", "m", "return M", "error('no')")
    list({ M.alive, neap.scene.count() }, "5 5")
  end
)

case(
  "a statement that started something is not run again for a function's edit",
  [[
local function build() return neap.scene.spawn({ x = 1 }) end
return { node = build(), build = build }]],
  function()
    local M = require("m")
    local node = M.node
    eq(
      edit("m", "x = 1", "x = 2"),
      "scripts/m.lua:2: this statement is not run again for the edit of 'build', so that what it started stays as it is"
    )
    eq(M.node, node)
    list({ node.x, M.build().x }, "1 2")
  end
)

case("a failed reload leaves the engine as it was", {
  witness = WITNESS,
  main = [[
rings = 0
ship = neap.scene.spawn({ name = "Ship", components = { require("witness") } })
buoy = neap.scene.spawn({ x = 3 })
neap.events.on("bell", function() rings = rings + 1 end)
-- end]],
}, function()
  local ship = _G.ship
  refused(
    "main",
    '"Ship",',
    '"Ship", x = 5,',
    "main",
    '"bell"',
    '"gong"',
    "main",
    "-- end",
    [[
buoy.x = 9
neap.timer.after(0, function() rings = 100 end)
neap.manager("Late", {}).init = error
error("no")]]
  )
  frames(2)
  neap.events.emit("gong")
  neap.events.emit("bell")
  list({ _G.rings, _G.buoy.x, _G.seen, neap.scene.count(), neap.managers.started("Late") }, "1 3 + 2 false")
  eq(neap.scene.find("Ship"), ship)
  eq(_G.ship, ship)
end)

case(
  "an edited switch of scenes is staged too",
  { main = "level = neap.scene.switch({ name = 'Level', x = 1 })" },
  function()
    local old = _G.level
    refused("main", "x = 1 })", "x = 2 }) error('no')")
    eq(old.alive, true)
    edit("main", "error('no')", "")
    list({ old.alive, _G.level.x, neap.scene.count() }, "false 2 1")
  end
)

case("a scene that play has left does not come back when its prefab is edited", {
  menu = "return { x = 1 }",
  main = "neap.scene.switch(require('menu'))",
}, function()
  local level = neap.scene.switch({ x = 50 })
  edit("menu", "1", "2")
  eq(neap.scene.current(), level)
end)

case(
  "what a manager starts is not the statement's that asked for it",
  [[
local Sky = neap.manager("Sky", {})
function Sky:init() self.sun = neap.scene.spawn({}) end
return { neap.managers.get("Sky"), 1 }]],
  function()
    local Sky = require("m")[1]
    edit("m", ", 1 }", ", 2 }")
    eq(Sky.sun.alive, true)
  end
)

case(
  "a script that failed to load leaves nothing behind",
  "neap.component('Ghost')\nneap.scene.spawn({})\nerror('no')",
  function()
    eq(pcall(require, "m"), false)
    driver.write("m", "neap.component('Ghost')")
    eq(require("m"), true)
    eq(neap.scene.count(), 0)
  end
)
