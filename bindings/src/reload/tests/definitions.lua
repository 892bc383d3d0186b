local driver = ...
local case, edit, eq, frames, list, refused =
  driver.case, driver.edit, driver.eq, driver.frames, driver.list, driver.refused

local function spawn(component) return neap.scene.spawn({ components = { component } }):components()[1] end

case(
  "an edited default reaches the fields that are neither overridden nor changed",
  [[
return neap.component("Crab", { pace = 1, old = true })]],
  function()
    local Crab = require("m")
    local plain, same, other, played = spawn(Crab), spawn(Crab({ pace = 1 })), spawn(Crab({ pace = 2 })), spawn(Crab)
    played.pace = 3
    edit("m", "pace = 1, old = true", "pace = 2, new = true")
    edit("m", "pace = 2", "pace = 3")
    edit("m", "pace = 3", "pace = 4")
    list({ plain.pace, same.pace, other.pace, played.pace, spawn(Crab).pace }, "4 1 2 3 4")
    list({ plain.old or "gone", plain.new, spawn(Crab({ new = false })).new }, "gone true false")
    eq(require("m"), Crab)
  end
)

case(
  "nested defaults are edited field by field, and lists as a whole",
  [[
return neap.component("Crab", { stats = { hp = 5, armor = 1 }, path = { 1, 2 } })]],
  function()
    local Crab = require("m")
    local a, b = spawn(Crab), spawn(Crab({ stats = { armor = 1 } }))
    local stats = a.stats
    stats.hp, b.path[3] = 2, 3
    edit("m", "hp = 5, armor = 1", "hp = 6, armor = 7, tags = {}", "m", "{ 1, 2 }", "{ 9 }")
    eq(a.stats, stats)
    list({ stats.hp, stats.armor, a.path, b.stats.hp, b.stats.armor, b.path }, "2 7 9 6 1 1 2 3")
    eq(stats.tags ~= b.stats.tags, true)
  end
)

case(
  "an edit reaches defaults that link to each other, however many ways lead to it",
  [[
local function ring(count, gold)
  local rooms = {}
  for index = 1, count do rooms[index] = { gold = 0 } end
  for index, room in ipairs(rooms) do
    local after, before = rooms[index % count + 1], rooms[(index - 2) % count + 1]
    room.north, room.east, room.south, room.west = after, after, before, before
  end
  rooms[math.ceil(count / 2)].gold = gold
  return rooms[1]
end
return neap.component("Crab", { far = ring(60, 1), near = { ring(2, 0) } })]],
  function()
    local crab = spawn(require("m"))
    local far, near = crab.far, crab.near
    far.north.gold = 7
    edit("m", "ring(60, 1)", "ring(60, 2)")
    local room = far
    for _ = 2, 30 do
      room = room.east
    end
    list({ far.gold, far.north.gold, room.gold }, "0 7 2")
    -- Nothing that is read from a ring of like rooms tells its length.
    edit("m", "ring(2, 0)", "ring(3, 0)")
    eq(crab.far, far)
    eq(crab.near, near)
  end
)

case(
  "an override that uses one table many times holds against an edit of the default",
  [[
local function tower(height, top)
  for _ = 1, height do top = { a = top, b = top, c = top, d = top } end
  return top
end
return { Crab = neap.component("Crab", { low = tower(1, { hp = 1 }), high = tower(16, { hp = 1 }) }), tower = tower }]],
  function()
    local Crab, tower = require("m").Crab, require("m").tower
    local plain, own = spawn(Crab), spawn(Crab({ low = tower(1, { hp = 1 }), high = tower(16, { hp = 2 }) }))
    edit("m", "tower(1, { hp = 1 })", "tower(1, { hp = 3 })", "m", "tower(16, { hp = 1 })", "tower(16, { hp = 3 })")
    local function top(part) return part.hp or top(part.d) end
    list({ plain.low.a.hp, top(plain.high), own.low.a.hp, own.low.d.hp, top(own.high) }, "3 3 1 1 2")
  end
)

case("defaults follow the constants and tables that they are made of", {
  tuning = "return { pace = 1, crab = { claws = 2 } }",
  m = [[
local tuning = require("tuning")
return { neap.component("A", { pace = tuning.pace }), neap.component("B", tuning.crab) }]],
}, function()
  local a, b = spawn(require("m")[1]), spawn(require("m")[2])
  edit("tuning", "pace = 1", "pace = 5", "tuning", "claws = 2", "claws = 3")
  list({ a.pace, b.claws }, "5 3")
end)

case(
  "a shared object among the defaults keeps its state",
  [[
local Bag = { __index = {} }
return neap.manager("Game", { bag = setmetatable({ size = 1 }, Bag), level = 1 })]],
  function()
    local Game = require("m")
    local bag = Game.bag
    bag.gold = 9
    edit("m", "level = 1", "level = 2", "m", "size = 1", "size = 4")
    eq(Game.bag, bag)
    list({ bag.gold, bag.size, Game.level }, "9 4 2")
  end
)

case(
  "a manager keeps what play changed, and what read its defaults follows them",
  [[
local Game = neap.manager("Game", { lives = 3, score = 0, starts = 0 })
function Game:init() self.starts = self.starts + 1 end
return { game = Game, hearts = Game.lives * 2 }]],
  function()
    local M = require("m")
    frames(1)
    M.game.score = 50
    edit("m", "lives = 3, score = 0", "lives = 5, score = 1")
    frames(1)
    list({ M.game.lives, M.game.score, M.game.starts, M.hearts }, "5 50 1 10")
  end
)

case(
  "hooks and methods come and go",
  [[
local Crab = neap.component("Crab", { steps = 0 })
local Tide = neap.manager("Tide", { steps = 0 })
function Crab:pinch() return "ow" end
-- hooks
return { Crab, Tide }]],
  function()
    local crab, Tide = spawn(require("m")[1]), require("m")[2]
    local hooks = "function Crab:update() self.steps = self.steps + 1 end Tide.late_update = Crab.update"
    frames(1)
    edit("m", "-- hooks", hooks, "m", 'function Crab:pinch() return "ow" end', "")
    frames(3)
    edit("m", hooks, "")
    frames(3)
    list({ crab.steps, Tide.steps, crab.pinch or "gone" }, "3 3 gone")
  end
)

case(
  "edited options apply",
  [[
order = {}
local A = neap.component("A", {}, { priority = 1 })
local B = neap.component("B", {})
local C = neap.manager("C", {})
local D = neap.manager("D", {}, { priority = -1 })
for name, each in pairs({ a = A, b = B, c = C, d = D }) do each.update = function() table.insert(order, name) end end
neap.scene.spawn({ components = { A, B } })]],
  function()
    require("m")
    frames(1)
    edit(
      "m",
      "priority = 1",
      "priority = -5",
      "m",
      '"B", {}',
      '"B", {}, { interval = 1 / 30 }',
      "m",
      "priority = -1",
      "priority = 2"
    )
    frames(2)
    list(_G.order, "c d a b d c a d c b a")
  end
)

case(
  "reloaded reaches every live manager and component once, after the defaults",
  [[
calls = {}
local Crab = neap.component("Crab", { pace = 1 })
function Crab:reloaded() table.insert(calls, "crab" .. self.pace) end
neap.manager("Tide").reloaded = function() table.insert(calls, "tide") end
neap.manager("Moon", {}, { lazy = true }).reloaded = error
return Crab]],
  function()
    local Crab = require("m")
    spawn(Crab).enabled = false
    spawn(Crab).node:destroy()
    spawn(Crab({ pace = 9 }))
    frames(1)
    eq(edit("m", "pace = 1", "pace = 2"), "")
    list(_G.calls, "tide crab2 crab9")
  end
)

case(
  "a failing reloaded hook is reported, and the reload stands",
  [[
local Crab = neap.component("Crab", { pace = 1 })
function Crab:reloaded() self.told = true error("ouch") end
return Crab]],
  function()
    local a, b = spawn(require("m")), spawn(require("m"))
    eq(edit("m", "pace = 1", "pace = 2"), "scripts/m.lua:2: ouch")
    list({ a.pace, b.told }, "2 true")
  end
)

case(
  "a definition whose name is gone ends, with the hooks that it had",
  [[
ended = {}
local Crab = neap.component("Crab")
function Crab:destroyed(reason) table.insert(ended, "crab " .. reason) end
local Tide = neap.manager("Tide")
function Tide:init() self:every(1 / 60, error) end
function Tide:destroyed(reason) table.insert(ended, "tide " .. reason) end
return Crab]],
  function()
    local node = spawn(require("m")).node
    neap.managers.get("Tide")
    driver.write("m", "ended = {}")
    driver.reload("m")
    frames(3)
    list({ _G.ended, #node:components(), neap.managers.started("Tide") }, "tide reloaded crab reloaded 0 false")
  end
)

case("a definition may move to another file", {
  a = "-- empty\nreturn 1",
  b = "Tide = neap.manager('Tide', { height = 0 })",
}, function()
  require("a")
  require("b")
  local Tide = _G.Tide
  Tide.height = 4
  edit("a", "-- empty", "Tide = neap.manager('Tide', { height = 0 })", "b", "Tide = neap.manager", "type")
  eq(_G.Tide, Tide)
  eq(Tide.height, 4)
end)

case("a name that is given twice is refused", { a = "-- none\nreturn 1", b = "neap.component('Crab')" }, function()
  require("a")
  require("b")
  eq(
    refused("a", "-- none", "neap.component('Crab')"),
    "scripts/a.lua: the name 'Crab' is defined twice, here and in scripts/b.lua"
  )
  eq(
    refused("a", "neap.component('Crab')", "", "b", ")", ") neap.component('Crab', {})"):match("there.*"),
    "there is already a component named 'Crab'"
  )
end)

case(
  "a failed reload leaves definitions as they were",
  [[
local Crab = neap.component("Crab", { pace = 1 })
local Tide = neap.manager("Tide", { height = 1 }, { priority = 1 })
return { Crab, Tide }]],
  function()
    local Crab, Tide = unpack(require("m"))
    local crab = spawn(Crab)
    refused(
      "m",
      "pace = 1",
      "pace = 2",
      "m",
      "height = 1 }, { priority = 1",
      "height = 2 }, { priority = 2",
      "m",
      "return",
      "Crab.update = error error('no') return"
    )
    frames(1)
    list({ crab.pace, spawn(Crab).pace, Tide.height, neap.managers.settings("Tide").priority }, "1 1 1 1")
    edit("m", "Crab.update = error error('no')", "")
    list({ crab.pace, Tide.height }, "2 2")
  end
)

case(
  "a callback that a component handed out runs its new body",
  [[
local Crab = neap.component("Crab", {})
function Crab:init() self:on("wave", function(height) self.wet = height end) end
return Crab]],
  function()
    local crab = spawn(require("m"))
    edit("m", "= height", "= height * 2")
    neap.events.emit("wave", 4)
    eq(crab.wet, 8)
  end
)
