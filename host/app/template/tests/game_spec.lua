-- Run these with `neap test`. Each `it` gets a fresh engine.
describe("the game", function()
  before_each(function() neap.test.start() end)

  it("moves the player while a key is held", function()
    local player = assert(neap.scene.find("Player"))
    local x = player.x
    neap.test.press("key:left")
    neap.test.step(10)
    assert.is_true(player.x < x)
  end)

  it("scores when the player reaches the coin", function()
    local game = neap.managers.get("Game")
    assert.are.equal(0, game.score)
    neap.test.press("key:right")
    neap.test.step(60)
    assert.are.equal(1, game.score)
  end)
end)
