local Eyes = require("eyes")
local Guard = require("guard")
local plan = require("plan")

---@param name string
---@return neap.Node
local function find(name) return (assert(neap.scene.find(name))) end

---Puts the thief in the middle of a cell.
local function put(column, row) find("Thief").body:teleport((column + 0.5) * plan.CELL, (row + 0.5) * plan.CELL) end

local function is_in_wall(node)
  local walls = neap.physics.overlap({ circle = 1 }, node.x, node.y, { mask = "wall" })
  return #walls > 0
end

---Steps until `is_done`, and gives how many seconds that took.
local function play_until(is_done)
  for frame = 1, 3600 do
    neap.test.step()
    if is_done() then return frame / 60 end
  end
  error("a minute has passed")
end

describe("a guard", function()
  local Game, hall, mood, states

  before_each(function()
    neap.test.start()
    Game, hall, states = require("game"), find("Hall"), {}
    mood = hall:get(Guard).mood
    mood:on_change(function(to) states[#states + 1] = to end)
  end)

  it("walks its round, and keeps out of the walls", function()
    local north = find("North")
    for stop in ("bcda"):gmatch(".") do
      play_until(function()
        assert.is_false(is_in_wall(north))
        return north.x == plan.mark(stop).x and north.y == plan.mark(stop).y
      end)
    end
    assert.are.same({}, states)
  end)

  it("doubts, chases and catches a thief that it sees, and the night begins again", function()
    put(17, 10)
    play_until(function() return Game.outcome end)
    assert.are.same({ "Caught!", { "suspicious", "chase" } }, { Game.outcome, states })
    assert.near(2, play_until(function() return not Game.outcome end), 0.05)
    assert.are.same({ false, plan.mark("@").x }, { hall.alive, find("Thief").x })
  end)

  it("sees nothing behind it, far away, or through a wall", function()
    local function sees(column, row, rotation)
      hall.rotation = rotation
      put(column, row)
      return hall:get(Eyes):sees(find("Thief"))
    end
    assert.are.same({ true, false, false }, { sees(17, 10, math.pi), sees(17, 10, 0), sees(12, 10, math.pi) })
    assert.are.same({ true, false }, { sees(18, 11, 2.5), sees(17, 13, 2.5) })
  end)

  it("searches where it last saw the thief, and goes back to its round", function()
    put(17, 9)
    neap.test.step(10)
    put(2, 15)
    play_until(function() return hall.x == 17.5 * plan.CELL and hall.y == 9.5 * plan.CELL end)
    play_until(function() return mood.state == "patrol" end)
    assert.are.same({ "suspicious", "search", "patrol" }, states)
  end)

  it("finds its way round a wall to a knock, unless that is out of earshot", function()
    put(17, 14)
    neap.test.press("key:space")
    neap.test.step(2)
    put(2, 15)
    assert.are.same({ "search", "patrol" }, { mood.state, find("Vault"):get(Guard).mood.state })
    play_until(function()
      assert.is_false(is_in_wall(hall))
      return hall.x == 17.5 * plan.CELL and hall.y == 14.5 * plan.CELL
    end)
  end)

  it("follows up a second noise that comes while it walks to the first", function()
    neap.events.emit("noise", 17.5 * plan.CELL, 10.5 * plan.CELL)
    neap.test.step(10)
    neap.events.emit("noise", 20.5 * plan.CELL, 14.5 * plan.CELL)
    play_until(function() return hall.x == 17.5 * plan.CELL end)
    play_until(function() return hall.y == 14.5 * plan.CELL end)
    assert.are.same({ "search" }, states)
  end)
end)

describe("the thief", function()
  before_each(function() neap.test.start() end)

  it("is stopped by walls", function()
    neap.test.press("key:left")
    neap.test.step(60)
    assert.near(plan.CELL + 11, find("Thief").x, 0.5)
  end)

  it("can take the gem and get away by its own legs", function()
    local Game, thief = require("game"), find("Thief")
    local function hold(key, is_down) (is_down and neap.test.press or neap.test.release)("key:" .. key) end
    local function walk(column, row)
      local x, y = (column + 0.5) * plan.CELL, (row + 0.5) * plan.CELL
      play_until(function()
        hold("left", thief.x > x + 3)
        hold("right", thief.x < x - 3)
        hold("up", thief.y > y + 3)
        hold("down", thief.y < y - 3)
        return Game.outcome or math.abs(thief.x - x) <= 3 and math.abs(thief.y - y) <= 3
      end)
    end
    local way = { { 10, 15 }, { 11, 14 }, { 17, 14 }, { 18, 13 }, { 20, 13 }, { 22, 15 }, { 24, 15 }, { 24, 11 } }
    for _, cell in ipairs(way) do
      walk(cell[1], cell[2])
    end
    -- It waits out of sight until the vault's guard turns up the far side.
    local vault = find("Vault")
    play_until(function() return vault.x == plan.mark("l").x and vault.y < 8 * plan.CELL end)
    walk(29, 11)
    walk(29, 6)
    assert.is_true(Game.has_gem)
    walk(29, 11)
    for index = #way, 1, -1 do
      walk(way[index][1], way[index][2])
    end
    walk(2, 15)
    assert.are.equal("You got away!", Game.outcome)
  end)
end)
