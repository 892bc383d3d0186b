local Boss = require("components.boss")
local Bullet = require("components.bullet")
local Enemy = require("components.enemy")
local Gem = require("components.gem")
local Mercy = require("components.mercy")
local Ship = require("components.ship")
local Shot = require("components.shot")
local Stalker = require("components.stalker")
local Waves = require("components.waves")
local bullets = require("prefabs.bullets")
local enemies = require("prefabs.enemies")

local step, count = neap.test.step, neap.scene.count

-- These need no main.lua: a bare scene with a ship in it will do.
local scene, ship

before_each(function()
  scene = neap.scene.load({ components = { Mercy } })
  ship = neap.scene.spawn(require("prefabs.ship"), { parent = scene })
end)

local function put(prefab, x, y) return neap.scene.spawn(prefab, { parent = scene, x = x, y = y }) end

describe("the ship", function()
  local function shoot_it() bullets.orb:spawn({ parent = scene, x = ship.x, y = ship.y }) end

  it("loses one life to a hit, which clears the bullets and shields it for a while", function()
    bullets.orb:spawn({ parent = scene, x = 10, y = 10 })
    shoot_it()
    shoot_it()
    step()
    assert.same({ 2, 0 }, { ship:get(Ship).lives, count(Bullet) })
    shoot_it()
    step(151)
    assert.equal(2, ship:get(Ship).lives)
    shoot_it()
    step()
    assert.equal(1, ship:get(Ship).lives)
  end)

  it("is missed by a bullet that only crosses its wing", function()
    bullets.orb:spawn({ parent = scene, x = ship.x + 15, y = ship.y - 50, rotation = math.pi / 2 })
    step(90)
    assert.same({ 3, 0 }, { ship:get(Ship).lives, count(Bullet) })
  end)

  it("hits what it aims at, however fast time runs", function()
    local target = put({ components = { Enemy({ max_health = 1, gems = 4 }) } }, ship.x, 200)
    ship:get(Ship):fire()
    neap.time.scale = 12
    step(4)
    assert.is_false(target.alive)
    assert.same({ 4, 0 }, { count(Gem), count(Shot) })
  end)
end)

describe("an enemy", function()
  it("flashes when it is hit", function()
    local jelly = put(enemies.spec("jelly"), 100, 100)
    jelly:emit("hit", 1)
    step()
    assert.is_true(jelly.material.uniforms.amount > 0.2)
    step(5)
    assert.equal(0, jelly.material.uniforms.amount)
  end)
end)

describe("the angler", function()
  it("changes phase as it is hurt, and each phase stops the last one's fire", function()
    local angler = put(enemies.spec("angler"), 480, -120)
    local phases = angler:get(Boss).phases
    step(60)
    assert.same({ "arriving", 0 }, { phases.state, count(Bullet) })
    step(120)
    assert.equal("blooming", phases.state)
    assert.is_true(count(Bullet) > 50)
    for _, phase in ipairs({ "hunting", "raging" }) do
      angler:emit("hit", 250)
      step(20)
      assert.same({ phase, 0 }, { phases.state, count(Bullet) })
      step(30)
      assert.is_true(count(Bullet) > 0)
    end
    angler:emit("hit", 250)
    assert.is_false(phases.active)
  end)
end)

describe("a squid", function()
  it("gets above the ship before it strikes, and leaves when it is spent", function()
    ship:get(Ship).is_shielded = true
    local squid = put(enemies.spec("squid"), 100, 130)
    step(110)
    assert.equal(0, count(Bullet))
    step(75)
    assert.near(ship.x, squid.x, 30)
    assert.same({ 10, 2 }, { count(Bullet), squid:get(Stalker).volleys })
    step(300)
    assert.is_false(squid.alive)
  end)

  it("breaks off a strike when it is badly hurt", function()
    local squid = put(enemies.spec("squid"), ship.x, 130)
    step(10)
    squid:emit("hit", 20)
    step(60)
    assert.same({ false, 0 }, { squid.alive, count(Bullet) })
  end)
end)

describe("the waves", function()
  it("wait for the boss to be beaten, and then come round faster", function()
    ship:destroy()
    local waves = scene:add(Waves({ number = 7 }))
    step(1500)
    assert.equal(7, waves.number)
    neap.scene.find("Boss"):emit("hit", 700)
    step(190)
    assert.same({ 8, 5 }, { waves.number, count(Enemy) })
    for jelly in neap.scene.each(Enemy) do
      assert.equal(1.2, jelly.node.time_scale)
    end
  end)
end)
