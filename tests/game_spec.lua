local Autopilot = require("components.autopilot")
local Bullet = require("components.bullet")
local Enemy = require("components.enemy")
local Ship = require("components.ship")
local Waves = require("components.waves")
local bullets = require("prefabs.bullets")
local tally = require("tally")

local step, find = neap.test.step, neap.scene.find

local function tap(control)
  neap.test.press(control)
  step()
  neap.test.release(control)
  step()
end

local function screen() return neap.managers.get("Game").screens.state end

local function lose_the_ship()
  local ship = find("Ship")
  ship:get(Ship).lives = 1
  bullets.orb:spawn({ parent = ship.scene, x = ship.x, y = ship.y })
  step()
end

describe("the title", function()
  before_each(neap.test.start)

  it("has the autopilot playing behind it", function()
    step(240)
    assert.equal("title", screen())
    assert.is_not_nil(find("Ship"):get(Autopilot))
    assert.is_true(tally.points > 0)
  end)

  it("starts the autopilot over when it loses", function()
    lose_the_ship()
    step(180)
    assert.equal("title", screen())
    assert.is_not_nil(find("Ship"):get(Autopilot))
  end)

  it("gives the player a fresh dive on Enter", function()
    step(300)
    tap("key:enter")
    assert.equal("playing", screen())
    assert.is_nil(find("Ship"):get(Autopilot))
    assert.equal(1, find("Dive"):get(Waves).number)
    assert.equal(0, neap.scene.count(Bullet))
    assert.equal(0, tally.points)
  end)

  it("quits on Q", function()
    tap("key:q")
    assert.equal(0, neap.test.exit_status())
  end)
end)

describe("a dive", function()
  before_each(function()
    neap.test.start()
    tap("key:enter")
  end)

  it("steers the ship, more slowly with Shift, and no further than the edge", function()
    neap.test.press("key:left")
    step(30)
    assert.near(480 - 190, find("Ship").x, 1e-6)
    neap.test.press("key:left_shift")
    step(30)
    assert.near(480 - 190 - 76, find("Ship").x, 1e-6)
    step(90)
    assert.equal(28, find("Ship").x)
  end)

  it("scores for what the ship shoots down", function()
    neap.test.press("key:space")
    neap.test.press("key:left_shift")
    step(120)
    assert.equal(200, tally.points)
    assert.equal(4, neap.scene.count(Enemy))
    neap.test.release("key:space")
    step(20)
    assert.equal(tally.points, neap.managers.get("Hud").shown_points)
  end)

  it("stands still while it is paused", function()
    local jelly
    for enemy in neap.scene.each(Enemy) do
      jelly = enemy.node
    end
    tap("key:escape")
    local y = jelly.y
    step(600)
    assert.same({ "paused", y, 5 }, { screen(), jelly.y, neap.scene.count(Enemy) })
    tap("key:escape")
    assert.equal("playing", screen())
    assert.is_true(jelly.y > y)
  end)

  it("pauses when the window loses focus", function()
    neap.events.emit("focus", false)
    assert.equal("paused", screen())
  end)

  it("ends with the last life, and can be played again", function()
    lose_the_ship()
    step(120)
    assert.equal("over", screen())
    assert.is_nil(find("Ship"))
    tap("key:enter")
    assert.same({ "playing", 3 }, { screen(), find("Ship"):get(Ship).lives })
  end)

  it("can be given up from the pause", function()
    tap("key:p")
    tap("key:q")
    assert.equal("title", screen())
    assert.is_false(find("Dive").parent.paused)
    assert.is_nil(neap.test.exit_status())
  end)
end)

describe("the best score", function()
  local function play_for(points)
    neap.test.start()
    tap("key:enter")
    neap.events.emit("gem_taken", points)
  end

  it("is saved when the ship is lost", function()
    play_for(700)
    lose_the_ship()
    assert.equal("700\n", neap.fs.read("user/best.txt"))
  end)

  it("is saved when the game is closed during a dive", function()
    play_for(300)
    neap.test.stop()
    assert.equal("300\n", neap.fs.read("user/best.txt"))
  end)

  it("outlasts a worse dive", function()
    neap.fs.write("user/best.txt", "\239\187\191900\r\n")
    play_for(700)
    lose_the_ship()
    assert.equal(900, tally.best)
  end)

  it("starts from nothing when its file is damaged", function()
    neap.fs.write("user/best.txt", "nan")
    neap.test.start()
    assert.equal(0, tally.best)
  end)

  it("is not the autopilot's to set", function()
    neap.test.start()
    neap.events.emit("gem_taken", 500)
    neap.test.stop()
    assert.is_false(neap.fs.exists("user/best.txt"))
  end)
end)
