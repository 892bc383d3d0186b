local driver = ...
local case, edit, eq, list = driver.case, driver.edit, driver.eq, driver.list

case(
  "every reference to a function runs its new body",
  [[
local Door = {}
function Door.sound() return "creak" end
return Door]],
  function()
    local Door = require("m")
    local sound = Door.sound
    local as_value, as_key, as_handler = { sound }, { [sound] = 7 }, setmetatable({}, { __call = sound })
    local captured = function() return sound() end
    local waiting = coroutine.wrap(function(argument, ...)
      coroutine.yield()
      return argument() .. (...)()
    end)
    waiting(sound, sound)
    eq(edit("m", "creak", "slam"), "")
    list({ Door.sound(), sound(), as_value[1](), next(as_key)(), as_handler(), captured() }, ("slam "):rep(5) .. "slam")
    eq(waiting(), "slamslam")
    eq(as_key[Door.sound], 7)
  end
)

case(
  "many functions as keys are all found again",
  [[
return function(n) return function() return n end end]],
  function()
    local make, set = require("m"), {}
    for n = 1, 3000 do
      set[make(n)] = n
    end
    edit("m", "return n", "return -n")
    local count = 0
    for closure, n in pairs(set) do
      eq(closure(), -n)
      eq(set[closure], n)
      count = count + 1
    end
    eq(count, 3000)
  end
)

case(
  "closures go on sharing their locals",
  [[
return function(balance)
  return function(sum) balance = balance + sum end, function() return balance end
end]],
  function()
    local pay, read = require("m")(10)
    local _, other = require("m")(500)
    pay(5)
    edit("m", "balance + sum", "balance - sum")
    pay(1)
    list({ read(), other() }, "14 500")
  end
)

case(
  "a closure whose function is suspended shares that function's live local",
  [[
return function()
  local steps = 0
  coroutine.yield(function() steps = steps + 1 end)
  coroutine.yield(steps)
end]],
  function()
    local walk = coroutine.wrap(require("m"))
    local step = walk()
    eq(edit("m", "steps + 1", "steps + 30"), "")
    step()
    eq(walk(), 30)
  end
)

case(
  "callbacks are told apart by what they are passed with",
  [[
return function(on)
  on("open", function() return 1 end)
  on("shut", function() return 2 end)
end]],
  function()
    local handlers = {}
    require("m")(function(event, handler) handlers[event] = handler end)
    edit(
      "m",
      'on("open", function() return 1 end)',
      'on("lock", function() return 1 end)',
      "m",
      "return 2 end)",
      'return 20 end)\n  on("open", function() return 10 end)'
    )
    list({ handlers.open(), handlers.shut() }, "10 20")
  end
)

case(
  "unnamed neighbours are told apart by their text",
  [[
return function(queue)
  queue(function() return "wash " .. "the car" end)
  queue(function() return #{ 1, 2, 3 } * 100 end)
end]],
  function()
    local jobs = {}
    require("m")(function(job) jobs[#jobs + 1] = job end)
    edit(
      "m",
      "  queue(",
      "  queue(function() error(false) end)\n  queue(",
      "m",
      "the car",
      "the dog",
      "m",
      "100",
      "200"
    )
    list({ jobs[1](), jobs[2]() }, "wash the dog 600")
  end
)

case(
  "a doubtful closure keeps its body, and is reported",
  [[
return function(queue)
  queue(function() return 1 end)
end]],
  function()
    local job
    require("m")(function(queued) job = queued end)
    eq(
      edit("m", "queue(function() return 1 end)", "queue(function() return 2 end) queue(function() return 3 end)"),
      "scripts/m.lua:2: the function 'queue' is still in use, and keeps its old body: "
        .. "the new text has no function that is clearly it"
    )
    eq(job(), 1)
  end
)

case(
  "functions that change places in a list take their holders along",
  [[
return { function() return "first" end, function() return "second" end }]],
  function()
    local steps = require("m")
    local held = steps[1]
    edit("m", '"first"', '"x"', "m", '"second"', '"first"', "m", '"x"', '"second"')
    list({ steps[1](), steps[2](), held() }, "second first first")
  end
)

case(
  "a renamed function is still itself",
  [[
local M = {}
function M.heal() return "+1" end
return M]],
  function()
    local M = require("m")
    local held = M.heal
    edit("m", "M.heal", "M.cure")
    edit("m", "+1", "+2")
    eq(M.heal, nil)
    eq(held(), "+2")
  end
)

case(
  "a deleted function is reported only while something holds it",
  [[
local M = {}
function M.one() return 1 end
function M.two() return 2 end
return M]],
  function()
    local held = require("m").two
    eq(edit("m", "function M.one() return 1 end", ""), "")
    eq(
      edit("m", "function M.two() return 2 end", ""):match("^.-use"),
      "scripts/m.lua:3: the function 'M.two' is still in use"
    )
    eq(held(), 2)
  end
)

case(
  "a closure that lacks a local is reported, and catches up when it can",
  [[
return function(width, height)
  return function() return width end
end]],
  function()
    local area = require("m")(3, 4)
    eq(
      edit("m", "return width", "return width * height"),
      "scripts/m.lua:2: the function 'return' keeps its old body in closures made earlier: "
        .. "they never captured the local 'height'"
    )
    eq(area(), 3)
    eq(edit("m", "width * height", "width * width"), "")
    eq(area(), 9)
  end
)

case(
  "a suspended call finishes its old body, and is reported only if that was edited",
  [[
local function word() return "tick" end
return function()
  while true do coroutine.yield(word() .. "!") end
end]],
  function()
    local clock = coroutine.wrap(require("m"))
    clock()
    eq(edit("m", "tick", "tock"), "")
    eq(
      edit("m", '"!"', '"?"'),
      "scripts/m.lua:2: the function 'return' is running or suspended, and finishes that call with its old body"
    )
    list({ clock(), coroutine.wrap(require("m"))() }, "tock! tock?")
  end
)

case(
  "a wrapped recursive function calls its wrapper",
  [[
local calls = 0
local function count(n) return n == 0 and 0 or count(n - 1) + 1 end
local inner = count
count = function(n) calls = calls + 1 return inner(n) end
return function(n) return count(n), calls end]],
  function()
    local run = require("m")
    list({ run(3) }, "3 4")
    edit("m", "1) + 1", "1) + 2")
    list({ run(3) }, "6 8")
  end
)

case(
  "a function keeps the environment that it was given",
  [[
local function read() return answer end
return setfenv(read, { answer = 21 })]],
  function()
    local read = require("m")
    edit("m", "return answer", "return answer * 2")
    eq(read(), 42)
  end
)

case(
  "compiled code sees locals that an edit starts to assign",
  [[
local bonus = 1
return function(rank)
  local function total()
    local sum = 0
    for _ = 1, 500 do sum = sum + rank + bonus end
    return sum
  end
  return total, function() return rank, bonus end
end]],
  function()
    local total, promote = require("m")(1)
    for _ = 1, 100 do
      total()
    end
    edit("m", "return rank, bonus", "rank, bonus = rank + 1, bonus + 1")
    for rank = 1, 100 do
      eq(total(), 1000 * rank)
      promote()
    end
  end
)

case(
  "closures are replaced at any stage of a collection",
  [[
return function(n) return function() return n + 0 end end]],
  function()
    local make, kept = require("m"), {}
    for round = 1, 60 do
      for n = 1, 200 do
        kept[n] = { make(n), [make(-n)] = { make(0) } }
      end
      collectgarbage("step", round * 4)
      edit("m", "n + " .. round - 1, "n + " .. round)
      collectgarbage("step", 200)
      for n = 1, 200 do
        eq(kept[n][1](), n + round)
      end
    end
  end
)

case(
  "a closure made at load is made again if it needs another local, and keeps its state",
  [[
local M = {}
for index = 1, 2 do
  local calls, weight = 0, index * 10
  M[index] = function() calls = calls + 1 return calls end
end
return M]],
  function()
    local M = require("m")
    local held = M[2]
    held()
    eq(edit("m", "return calls", "return calls + weight"), "")
    list({ M[1](), held(), M[2]() }, "11 22 23")
  end
)

case("a function keeps its address while it needs the same locals", "return function() return 1 end", function()
  local address = tostring(require("m"))
  edit("m", "1", "2")
  eq(tostring(require("m")), address)
end)

local TICKER = [[
local Bat = neap.component("Bat", { ticks = 0 })
Bat.STEP = 1
function Bat:init()
  self:on("tick", function() self.ticks = self.ticks + Bat.STEP end)
end
return Bat]]

local function ticks_after_a_tick(bat)
  neap.events.emit("tick")
  return bat.ticks
end

case("a closure that stopped using a local can use it again", TICKER, function()
  local bat = neap.scene.spawn({}):add(require("m"))
  edit("m", "self.ticks = self.ticks + Bat.STEP", "--[=[off]=]")
  eq(ticks_after_a_tick(bat), 0)
  collectgarbage()
  eq(edit("m", "--[=[off]=]", "self.ticks = 7"), "")
  eq(ticks_after_a_tick(bat), 7)
end)

case("a function that is deleted and brought back follows edits again", TICKER, function()
  local bat = neap.scene.spawn({}):add(require("m"))
  edit("m", "  self:on", "--self:on")
  edit("m", "STEP = 1", "STEP = 2")
  eq(edit("m", "--self:on", "  self:on"), "")
  edit("m", "+ Bat.STEP", "+ Bat.STEP * 10")
  eq(ticks_after_a_tick(bat), 20)
end)

case("another function in the place of one deleted earlier is not taken for it", TICKER, function()
  local bat = neap.scene.spawn({}):add(require("m"))
  edit("m", "  self:on", "--self:on")
  edit("m", "--self:on", 'self:on("tick", function() self.ticks = -1 end) --')
  eq(ticks_after_a_tick(bat), 1)
end)

case("functions stay themselves when the module's table is renamed", TICKER, function()
  local bat = neap.scene.spawn({}):add(require("m"))
  eq(edit("m", TICKER, (TICKER:gsub('([^"])Bat', "%1Enemy"):gsub("%+", "-"))), "")
  eq(ticks_after_a_tick(bat), -1)
end)
