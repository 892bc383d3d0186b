local driver = ...
local case, edit, eq, list = driver.case, driver.edit, driver.eq, driver.list

case(
  "an edited value applies and a played one stays",
  [[
local fuel, BURN = 100, 1
ship_name = "Wasp"
return function() fuel = fuel - BURN return fuel end]],
  function()
    local fly = require("m")
    fly()
    _G.ship_name = "Hornet"
    edit("m", "100, 1", "100, 9")
    list({ fly(), _G.ship_name }, "90 Hornet")
    edit("m", "100, 9", "50, 9", "m", "Wasp", "Bee")
    list({ fly(), _G.ship_name }, "41 Bee")
  end
)

case(
  "a statement that runs again sees the values of a fresh load",
  [[
local M = { hp = 10 }
M.max = M.hp * 2
M.hp = M.hp + 1
return M]],
  function()
    local M = require("m")
    M.hp = 3
    edit("m", "* 2", "* 3")
    list({ M.hp, M.max }, "3 30")
    edit("m", "+ 1", "+ 5")
    list({ M.hp, M.max }, "15 30")
  end
)

case(
  "a later write still has the last word",
  [[
local M = {}
M.mode = "easy"
M.mode = "hard"
return M]],
  function()
    local M = require("m")
    edit("m", "easy", "mild")
    eq(M.mode, "hard")
    edit("m", 'M.mode = "hard"', "")
    eq(M.mode, "mild")
  end
)

case(
  "swapped statements take effect in their new order",
  [[
local n = 3
n = n + 1
n = n * 10
return function() return n end]],
  function()
    local get = require("m")
    edit("m", "n = n + 1\nn = n * 10", "n = n * 10\nn = n + 1")
    eq(get(), 31)
  end
)

case(
  "a value made by a function follows an edit of that function",
  [[
local M = { runs = 0 }
local function price(n) M.runs = M.runs + 1 return n * 10 end
M.cost = price(2)
M.price = price
return M]],
  function()
    local M = require("m")
    M.price(1)
    edit("m", "n * 10", "n * 11")
    list({ M.cost, M.runs }, "22 2")
  end
)

case(
  "a random value is not drawn again",
  [[
local M = { size = 1 }
M.seed = math.random()
return M]],
  function()
    local M = require("m")
    local seed = M.seed
    edit("m", "size = 1", "size = 2")
    eq(M.seed, seed)
  end
)

case(
  "what a loop filled follows its bounds",
  [[
local COUNT = 4
local squares = {}
for n = 1, COUNT do squares[#squares + 1] = n * n end
return squares]],
  function()
    local squares = require("m")
    edit("m", "= 4", "= 2")
    list(squares, "1 4")
    edit("m", "= 2", "= 5", "m", "n * n", "-n")
    list(squares, "-1 -2 -3 -4 -5")
  end
)

case(
  "an index built with pairs follows its table",
  [[
local M = { colors = { red = 1, blue = 2 }, names = {} }
for name, code in pairs(M.colors) do M.names[code] = name end
M.joined = table.concat(M.names, "+")
return M]],
  function()
    local M = require("m")
    edit("m", "blue = 2", "lime = 2, pink = 3")
    eq(M.joined, "red+lime+pink")
    eq(M.colors.blue, nil)
  end
)

case(
  "what play appended to a list follows the edited entries",
  [[
local bag = { "map" }
table.insert(bag, "rope")
table.insert(bag, "lamp")
return bag]],
  function()
    local bag = require("m")
    table.insert(bag, "gem")
    edit("m", 'table.insert(bag, "rope")', "")
    list(bag, "map lamp gem")
    edit("m", '"map"', '"axe", "map"', "m", "lamp", "torch")
    list(bag, "axe map torch gem")
  end
)

case("an edited list replaces one that play has used up", [[return { "a", "b", "c" }]], function()
  local queue = require("m")
  table.remove(queue, 1)
  table.remove(queue, 1)
  edit("m", '"c"', '"z"')
  list(queue, "a b z")
end)

case(
  "a sorted list is sorted again",
  [[
local ranks = { 5, 9, 1 }
table.sort(ranks, function(a, b) return a < b end)
return ranks]],
  function()
    local ranks = require("m")
    edit("m", "9", "0")
    list(ranks, "0 1 5")
    edit("m", "a < b", "a > b")
    list(ranks, "5 1 0")
  end
)

case(
  "a record stays itself when another is put before it",
  [[
return {
  { name = "bat", hp = 1 },
  { name = "ogre", hp = 9 },
}]],
  function()
    local kinds = require("m")
    local bat, ogre = kinds[1], kinds[2]
    ogre.slain = 4
    edit("m", '{ name = "bat"', '{ name = "rat", hp = 2 },\n{ name = "bat"', "m", "hp = 9", "hp = 12")
    eq(kinds[2], bat)
    eq(kinds[3], ogre)
    list({ kinds[1].name, bat.name, ogre.hp, ogre.slain }, "rat bat 12 4")
  end
)

case(
  "tables that refer to each other keep doing so",
  [[
local function ring(size) local a, b = { size = size }, {} a.next, b.next = b, a return a end
return { ring = ring(1) }]],
  function()
    local ring = require("m").ring
    edit("m", "ring(1)", "ring(2)")
    eq(require("m").ring, ring)
    eq(ring.next.next, ring)
    eq(ring.size, 2)
  end
)

case(
  "pointing a field at another table changes neither",
  [[
local EASY, HARD = { foes = 1 }, { foes = 9 }
return { level = EASY, easy = EASY }]],
  function()
    local M = require("m")
    edit("m", "level = EASY", "level = HARD")
    list({ M.level.foes, M.easy.foes }, "9 1")
    edit("m", "level = HARD", "level = { foes = 5 }", "m", "easy = EASY", "easy = EASY, hard = HARD")
    list({ M.level.foes, M.hard.foes }, "5 9")
  end
)

case(
  "a table that moves to another statement keeps what play did",
  [[
local M = {}
M.hero = { hp = 10, bag = { size = 1 } }
return M]],
  function()
    local M = require("m")
    local hero = M.hero
    hero.hp, hero.bag.gold = 2, 50
    edit("m", "local M = {}\nM.hero = {", "local M = { hero = {", "m", "1 } }", "2 } } }")
    list({ hero.hp, hero.bag.size, hero.bag.gold }, "2 2 50")
    edit("m", "local M = { hero = {", "local hero = {", "m", "2 } } }", "3 } }\nlocal M = { hero = hero }")
    eq(M.hero, hero)
    list({ hero.hp, hero.bag.size, hero.bag.gold }, "2 3 50")
  end
)

case(
  "an edit reaches the table that play put in place of the first",
  [[
local M = {}
local state = { score = 0, speed = 1 }
function M.load() state = { score = 70, speed = 1 } end
function M.state() return state end
return M]],
  function()
    local M = require("m")
    M.load()
    edit("m", "score = 0, speed = 1", "score = 0, speed = 2, mana = 5")
    list({ M.state().score, M.state().speed, M.state().mana }, "70 2 5")
  end
)

case(
  "the locals of a closure made at load are merged like any other",
  [[
local function counter(step) local n = 0 return function() n = n + step return n end end
return { count = counter(1) }]],
  function()
    local count = require("m").count
    count()
    edit("m", "counter(1)", "counter(10)")
    eq(require("m").count, count)
    eq(count(), 11)
  end
)

case(
  "locals inside an edited branch or a called function keep their state",
  [[
return (function()
  local M, hits, GAIN = {}, 0, 1
  if GAIN > 0 then
    local misses = 0
    function M.play() hits, misses = hits + GAIN, misses + 1 return hits, misses end
  end
  return M
end)()]],
  function()
    local M = require("m")
    M.play()
    edit("m", "0, 1", "0, 5")
    eq(require("m"), M)
    list({ M.play() }, "6 2")
  end
)

case(
  "locals of one name in several blocks stay apart",
  [[
local M = {}
do local n = 0 function M.a() n = n + 1 return n end end
do local n = 0 function M.b() n = n + 1 return n end end
return M]],
  function()
    local M = require("m")
    list({ M.a(), M.a(), M.b() }, "1 2 1")
    edit("m", "do local", "do local n = 0 function M.c() n = n + 1 return n end end\ndo local")
    list({ M.a(), M.b(), M.c() }, "3 2 1")
  end
)

case(
  "a new local takes a name over from a global",
  [[
local M = {}
M.top = math.max(1, 2)
function M.pick() return math.max(3, 4) end
M.picked = M.pick()
return M]],
  function()
    local M = require("m")
    edit("m", "local M", "local math = { max = math.min }\nlocal M")
    list({ M.top, M.pick(), M.picked }, "1 3 3")
  end
)

case(
  "a renamed local starts afresh, but a renamed module stays itself",
  [[
local M = { wins = 0 }
local n = 0
function M.count() n = n + 1 return n end
return M]],
  function()
    local M = require("m")
    M.wins = M.count()
    driver.write("m", "local Cup = { wins = 0 }\nlocal k = 0\nfunction Cup.count() k = k + 1 return k end\nreturn Cup")
    driver.reload("m")
    eq(require("m"), M)
    list({ M.wins, M.count() }, "1 1")
  end
)

case(
  "false, nil and NaN are values like any other",
  [[
local M = { on = true, off = false, odd = 0 / 0, size = 1 }
M.gone = 1
return M]],
  function()
    local M = require("m")
    M.odd = 5
    edit("m", "on = true, off = false", "on = false, off = nil", "m", "gone = 1", "gone = nil")
    list({ M.on, M.off, M.gone, M.odd }, "false nil nil 5")
  end
)

case(
  "a statement too long to follow still runs again",
  [[
local M = { grid = {} }
local SIZE, FILL = 300000, 1
for index = 1, SIZE do M.grid[#M.grid + 1] = index * FILL end
M.size = #M.grid + 0
return M]],
  function()
    local M = require("m")
    edit("m", "+ 0", "+ 1")
    eq(M.size, 300001)
    edit("m", "300000, 1", "200000, 2")
    list({ #M.grid, M.grid[1], M.grid[200000], M.grid[200001] or "none" }, "200000 2 400000 none")
  end
)

case(
  "the result of a long computation follows its inputs",
  [[
local M = {}
local STEP = 1
local function total() local sum = 0 for _ = 1, 2000000 do sum = sum + STEP end return sum end
M.total = total()
M.half = M.total / 2
return M]],
  function()
    local M = require("m")
    edit("m", "STEP = 1", "STEP = 3")
    list({ M.total, M.half }, "6000000 3000000")
  end
)

case(
  "fields that were not edited keep what cannot be made again",
  [[
local FIRST = 1
return {
  speed = 1, seed = math.random(), stream = neap.random.stream(), first = FIRST,
  steps = coroutine.wrap(function() for step = 1, 9 do coroutine.yield(step) end end),
}]],
  function()
    local M = require("m")
    local seed, stream = M.seed, M.stream
    M.steps()
    edit("m", "speed = 1", "luck = math.random(), speed = 2")
    list({ M.speed, M.seed == seed, M.stream == stream, M.steps() }, "2 true true 2")
    edit("m", "speed = 2", "speed = 3", "m", "FIRST = 1", "FIRST = 5")
    eq(M.first, 5)
    edit("m", "speed = 3", "speed = 4", "m", "return", "local FIRST = 6\nreturn")
    eq(M.first, 6)
  end
)

case(
  "a generator that is tuned draws the same numbers, and play's are not disturbed",
  [[
local SCALE = 1
local function generate() return { math.random(1000) * SCALE, math.random(1000) * SCALE } end
return generate()]],
  function()
    local heights = require("m")
    local first, second = unpack(heights)
    math.randomseed(7)
    local next_drawn = math.random()
    math.randomseed(7)
    edit("m", "SCALE = 1", "SCALE = 2")
    list(heights, first * 2 .. " " .. second * 2)
    eq(math.random(), next_drawn)
  end
)

case(
  "a counter that play has advanced does not go back",
  [[
local M, last = {}, 0
function M.next_id() last = last + 1 return last end
M.first = M.next_id()
return M]],
  function()
    local M = require("m")
    list({ M.next_id(), M.next_id(), M.next_id() }, "2 3 4")
    edit("m", "return M", "M.second = M.next_id()\nreturn M")
    eq(M.next_id(), 6)
  end
)

case("an edited seed draws again", "math.randomseed(1)\nreturn { roll = math.random() }", function()
  local M = require("m")
  edit("m", "1", "2")
  math.randomseed(2)
  eq(M.roll, math.random())
end)

case("a list that play has rearranged loses and gains the right entries", "return { {'a'}, {'b'}, {'c'} }", function()
  local all = require("m")
  table.insert(all, 1, { "played" })
  edit("m", ", {'c'}", "")
  list(all, "played a b")
  table.remove(all, 2)
  edit("m", "{'b'}", "{'b'}, {'d'}")
  list(all, "played b d")
end)

case("a list in which play has left a hole is merged slot by slot", "return { 'a', 'b', 'c' }", function()
  local slots = require("m")
  slots[1] = nil
  edit("m", "'c'", "'d'")
  list(slots, "nil b d")
end)
