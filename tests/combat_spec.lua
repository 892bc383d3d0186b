local Bullet = require("components.bullet")
local Cannons = require("components.cannons")
local Gem = require("components.gem")
local Guardian = require("components.guardian")
local Health = require("components.health")
local Shot = require("components.shot")
local Stalker = require("components.stalker")
local enemies = require("prefabs.enemies")
local loot = require("prefabs.loot")
local playing = require("playing")
local tally = require("tally")

local step, count, ship, plant = neap.test.step, neap.scene.count, playing.ship, playing.plant

-- These need no main.lua: a dive with a ship in it will do.
local scene

before_each(function()
  neap.scene.spawn(require("scenes.sea"))
  scene = neap.scene.load(require("scenes.dive"))
  neap.scene.spawn(require("prefabs.ship"), { parent = scene })
end)

local function put(prefab, x, y) return neap.scene.spawn(prefab, { parent = scene, x = x, y = y }) end

describe("the ship", function()
  it("loses one life to a hit, which sweeps the bullets away and shields it for a while", function()
    plant(0)
    plant(0)
    plant(-400)
    step(70)
    assert.same({ 3, 0, 0 }, { ship().lives, count(Bullet), count(Gem) })
    plant(0)
    step(100)
    assert.equal(3, ship().lives)
    step(20)
    assert.equal(2, ship().lives)
  end)

  it("grazes a bullet that only crosses its wing, once", function()
    plant(15)
    step(30)
    assert.same({ 4, 1, 20 }, { ship().lives, tally.grazes, tally.points })
  end)

  it("hits what it aims at, however fast time runs", function()
    local darter = put(enemies.creature("darter"), 480, 100)
    ship().is_creeping = true
    ship().node:get(Cannons):fire()
    neap.time.scale = 12
    step(4)
    assert.same({ false, 1, 0 }, { darter.alive, count(Gem), count(Shot) })
  end)

  it("fires at once on the shortest tap, and keeps its rate while the button is held", function()
    local volleys = spy.new(function() end)
    neap.events.on("ship_fired", volleys)
    ship().is_firing = true
    step()
    assert.spy(volleys).was.called(1)
    step(60)
    assert.spy(volleys).was.called(13)
  end)

  it("gains a stream of shots from power, and a bomb from a bomb", function()
    put(loot.gift("power"), 480, 600)
    put(loot.gift("bomb"), 480, 600)
    step()
    ship().node:get(Cannons):fire()
    assert.same({ 4, 3 }, { count(Shot), ship().bombs })
  end)

  it("turns bullets into gems with a bomb, which also kills, and cannot waste a second one", function()
    local jelly = put(enemies.creature("jelly"), 480, -30)
    plant(100)
    plant(-300)
    ship():drop_bomb()
    ship():drop_bomb()
    step(40)
    assert.same({ 1, 0, false }, { ship().bombs, count(Bullet), jelly.alive })
    step(60)
    assert.equal(200 + 2 * 10, tally.points)
  end)
end)

describe("the chain", function()
  before_each(function()
    for _ = 1, 55 do
      plant(20)
    end
    step(2)
  end)

  it("multiplies points, and drains when it is not fed", function()
    local before = tally.points
    neap.events.emit("gem_taken", 100)
    assert.same({ 3, 300 }, { tally.multiplier, tally.points - before })
    step(140)
    assert.equal(3, tally.multiplier)
    step(170)
    assert.equal(1, tally.multiplier)
  end)

  it("is broken by a hit", function()
    plant(0)
    step(2)
    assert.equal(1, tally.multiplier)
  end)

  it("earns a life at 250,000 points, and the next at twice that", function()
    neap.events.emit("gem_taken", 90000)
    neap.events.emit("gem_taken", 70000)
    assert.equal(5, ship().lives)
    neap.events.emit("gem_taken", 10000)
    assert.equal(6, ship().lives)
  end)
end)

describe("a guardian", function()
  local boss, guardian

  before_each(function()
    ship().shield = math.huge
    boss = put(enemies.guardian("medusa"), 480, -230)
    guardian = boss:get(Guardian)
    step(160)
  end)

  it("pays for a flawless phase, whose bullets turn into gems, and dies after its last", function()
    local fired = count(Bullet)
    assert.same({ "fighting", 144 }, { guardian.fight.state, fired })
    boss:emit("hit", 9999)
    step(110)
    assert.same({ "reeling", 0, 8000 + 10 * fired }, { guardian.fight.state, count(Bullet), tally.points })
    step(10)
    assert.same({ "Trailing Veil", 480 }, { guardian:phase().name, boss:get(Health).left })
    boss:emit("hit", 9999)
    step(125)
    assert.is_false(boss.alive)
  end)

  it("ends a phase that runs out of time, and pays nothing", function()
    boss.time_scale = 15
    playing.step_until(3, function() return guardian.fight.state == "reeling" end)
    assert.equal(0, tally.points)
  end)
end)

describe("a squid", function()
  it("gets above the ship before it strikes, and leaves when it is spent", function()
    ship().shield = math.huge
    local squid = put(enemies.creature("squid"), 100, 130)
    step(110)
    assert.equal(0, count(Bullet))
    step(65)
    assert.near(480, squid.x, 30)
    assert.same({ 10, 2 }, { count(Bullet), squid:get(Stalker).volleys })
    step(300)
    assert.is_false(squid.alive)
  end)

  it("flashes, and breaks off a strike, when it is badly hurt", function()
    local squid = put(enemies.creature("squid"), 480, 130)
    step(10)
    squid:emit("hit", 22)
    step()
    assert.is_true(squid.material.uniforms.flash > 0.3)
    step(60)
    assert.same({ false, 0 }, { squid.alive, count(Bullet) })
  end)
end)
