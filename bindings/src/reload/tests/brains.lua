local driver = ...
local case, edit, eq, frames, list, refused =
  driver.case, driver.edit, driver.eq, driver.frames, driver.list, driver.refused

local MACHINE = [[
local function logged(name)
  return {
    enter = function(self) table.insert(self.board, "+" .. name) end,
    exit = function(self) table.insert(self.board, "-" .. name) end,
  }
end
return neap.fsm.define("Crab", {
  initial = "rest",
  states = { rest = logged("rest"), dig = logged("dig"), },
})]]

local function start_digging()
  local board = {}
  return require("m"):start(nil, board, { initial = "dig" }), board
end

case("a machine keeps its state, and gains states and hooks", MACHINE, function()
  local brain, board = start_digging()
  frames(3)
  edit(
    "m",
    'dig = logged("dig"),',
    'dig = { fixed_update = function(self) self:go("hide") end }, hide = logged("hide"),'
  )
  list({ brain.state, math.floor(brain.time_in_state * 60 + 0.5), unpack(board) }, "dig 3 +dig")
  frames(1)
  list(board, "+dig +hide")
end)

case("a machine whose state is deleted exits it, and goes to its initial one with a warning", MACHINE, function()
  local brain, board = start_digging()
  edit("m", 'dig = logged("dig"),', "")
  list({ brain.state, brain.previous, unpack(board) }, "rest dig +dig -dig +rest")
  local warning = "warn: [fsm] Crab: the state 'dig' is gone, so a machine that was in it goes to 'rest'"
  eq(driver.logged():find(warning, 1, true) ~= nil, true)
end)

case("a machine follows a state that gains inner states, or moves into another", MACHINE, function()
  local brain, board = start_digging()
  edit("m", 'dig = logged("dig"),', 'dig = { initial = "deep", states = { deep = logged("deep") } },')
  list({ brain.state, unpack(board) }, "deep +dig +deep")
  edit("m", "dig = {", "work = {")
  list({ brain.state, tostring(brain:is_in("work")), unpack(board) }, "deep true +dig +deep -deep +deep")
end)

case("a failed edit leaves machines alone, and a deleted definition ends them", MACHINE, function()
  local brain, board = start_digging()
  eq(refused("m", 'initial = "rest"', 'initial = "rst"'):find("m.lua:7: neap.fsm.define: the initial") ~= nil, true)
  edit("m", 'initial = "rst"', 'initial = "rest"')
  eq(brain:go("rest"), true)
  edit("m", '"Crab"', '"Lobster"')
  list({ tostring(brain.active), unpack(board) }, "false +dig -dig +rest -rest")
end)

local TREE = [[
local bt = neap.bt
bt.register("say", {
  params = { word = { type = "string", default = "one" } },
  action = {
    enter = function(self) table.insert(self.board, "enter") end,
    update = function(self, _, params) table.insert(self.board, params.word) return "running" end,
    exit = function(self, status) table.insert(self.board, status) end,
  },
})
local say = bt.leaf("say")
bt.define("Inner", bt.time_limit(10, say))
return bt.define("Outer", bt.sequence({ bt.subtree("Inner") }))]]

local function start_tree()
  local board = {}
  local tree = require("m"):start(nil, board)
  frames(1)
  return tree, board
end

case("a tree of the same shape carries on with edited parameters", TREE, function()
  local _, board = start_tree()
  edit("m", '"one"', '"two"')
  frames(1)
  edit("m", 'bt.leaf("say")', 'bt.leaf("say", { word = "three" })')
  frames(1)
  edit("m", "params.word)", "params.word:upper())")
  frames(1)
  list(board, "enter one two three THREE")
end)

case("a tree whose subtree is reshaped halts once, and starts over", TREE, function()
  local _, board = start_tree()
  edit("m", "bt.time_limit(10, say)", "bt.invert(say)")
  frames(2)
  list(board, "enter one halted enter one one")
end)

case("a tree that no longer links runs on, until the fix", TREE, function()
  local _, board = start_tree()
  eq(
    edit("m", 'bt.leaf("say")', 'bt.leaf("sya")'),
    "the tree 'Outer': no leaf 'sya' is registered; did you mean 'say'?"
  )
  frames(1)
  edit("m", 'bt.leaf("sya")', 'bt.leaf("say", { word = "two" })')
  frames(1)
  list(board, "enter one one two")
end)

case("a deleted tree halts its agents", TREE, function()
  local tree, board = start_tree()
  edit("m", '"Outer"', '"Other"')
  list({ tree.status, unpack(board) }, "halted enter one halted")
end)

case("an active state takes up the tree that an edit gives it", { m = TREE, crab = MACHINE }, function()
  local board = {}
  require("m")
  require("crab"):start(nil, board)
  edit("crab", 'rest = logged("rest")', 'rest = { tree = require("m") }')
  frames(1)
  edit("crab", 'tree = require("m")', "")
  frames(1)
  list(board, "+rest enter one halted")
end)

case(
  "a model keeps what play changed, takes up edited fields, and tells its views once",
  [[
local shop = neap.mvc.facade("Shop")
local M = { heard = {} }
M.purse = shop:model("purse", { gold = 10, price = 3, old = true })
shop:view(nil, { ["purse.price"] = function(price) table.insert(M.heard, price) end })
shop:command("buy", function() M.purse.gold = M.purse.gold - M.purse.price end)
return M]],
  function()
    local m, shop = require("m"), neap.mvc.facade("Shop")
    local purse = m.purse
    shop:notify("buy")
    edit("m", "gold = 10, price = 3, old = true", "gold = 20, price = 4, new = 1")
    edit("m", '"buy"', '"purchase"')
    shop:notify("buy")
    shop:notify("purchase")
    list({ purse.gold, purse.new, tostring((pcall(function() return purse.old end))), unpack(m.heard) }, "3 1 false 4")
    eq(m.purse, purse)
  end
)
