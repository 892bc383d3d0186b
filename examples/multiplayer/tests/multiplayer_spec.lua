local Player = require("player")
local Referee = require("referee")
local protocol = require("protocol")

local step = neap.test.step

local function start(component) return neap.scene.spawn({ components = { component } }) end

describe("a match", function()
  local referee, left, right

  before_each(function()
    referee = start(Referee):get(Referee)
    left = start(Player({ up = "key:w", down = "key:s" })):get(Player)
    right = start(Player):get(Player)
    step(5)
  end)

  it("seats two players, and lets a third only watch", function()
    local third = start(Player):get(Player)
    step(5)
    assert.are.same({ 1, 2, false }, { left.side, right.side, third.side })
    assert.are.equal("Two are playing already", third.notice)
    assert.are.same(left.state, third.state)
  end)

  it("shows each player the other's paddle", function()
    neap.test.press("key:w")
    step(60)
    assert.are.same({ 40, 225 }, { right.state.sides[1].y, right.state.sides[2].y })
  end)

  it("scores a miss, and not a return", function()
    step(85)
    assert.are.same({ 0, 1 }, { left.state.sides[1].score, left.state.sides[2].score })
    neap.test.press("key:s")
    step(17)
    neap.test.release("key:s")
    step(80)
    assert.are.equal(1, left.state.sides[2].score)
    assert.is_true(referee.match.ball.dx > 0)
  end)

  it("holds a cheat to the paddle's speed", function()
    left.enabled = false
    left.connection:send(protocol.Steer, { tick = 1000, direction = 50 })
    step(10)
    assert.near(225 + 60, referee.match.sides[1].y, 0.01)
  end)

  it("plays on over a bad network", function()
    referee.server:simulate({ delay = 0.05, jitter = 0.05, loss = 0.2 })
    neap.test.press("key:down")
    step(300)
    assert.are.equal(410, left.state.sides[2].y)
    assert.is_true(referee.tick - left.state.tick < 20)
  end)

  it("waits while a seat is empty", function()
    right.node:destroy()
    step(3)
    local ball = left.state.ball
    step(30)
    assert.are.same({ false, ball }, { left.state.is_playing, left.state.ball })
  end)

  it("begins again when the server comes back", function()
    referee.node:destroy()
    step(60)
    assert.is_false(left.side)
    start(Referee)
    step(150)
    assert.are.same({ 3, true }, { left.side + right.side, left.state.is_playing })
  end)
end)

it("with no arguments, the game is its own server and both players", function()
  neap.test.start()
  neap.test.press("key:space")
  step(6)
  assert.are.equal(2, #neap.scene.find("Referee"):get(Referee).seats)
end)
