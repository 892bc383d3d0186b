local player = require("player")

describe("the hero", function()
  local hero

  before_each(function()
    neap.test.start()
    hero = player.hero()
    player.land()
  end)

  local function clip() return hero:child("fox").animation.clip end

  local function jump_height(frames_held)
    local floor = hero.y
    local top = floor
    neap.test.press("key:space")
    for frame = 1, 60 do
      neap.test.step()
      if frame == frames_held then neap.test.release("key:space") end
      top = math.min(top, hero.y)
    end
    return floor - top
  end

  it("runs, and faces the way that it goes", function()
    assert.are.equal("idle", clip())
    neap.test.press("key:left")
    neap.test.step(10)
    assert.are.same({ "run", true }, { clip(), hero:child("fox").sprite.flip_x })
    assert.is_true(hero.x < 85)
  end)

  it("is played with a pad too", function()
    local pad = neap.input.virtual_device()
    pad:set("pad:left_stick", 1, 0)
    neap.test.step(10)
    pad:press("pad:south")
    neap.test.step(5)
    assert.are.same({ 120, "rise" }, { hero.body.velocity_x, clip() })
  end)

  it("jumps over three tiles with the key held, and one with a tap", function()
    assert.near(52, jump_height(30), 3)
    assert.near(20, jump_height(2), 3)
  end)

  for frames, is_in_time in pairs({ [3] = true, [8] = false }) do
    it(("%s %d frames after leaving a ledge"):format(is_in_time and "jumps" or "cannot jump", frames), function()
      player.put(36, 8)
      neap.test.press("key:right")
      player.wait_until(function() return not hero.body.on_floor end)
      neap.test.step(frames)
      player.hold("key:space", 2)
      assert.are.equal(is_in_time, hero.body.velocity_y < 0)
    end)
  end

  for height, is_in_time in pairs({ [12] = true, [48] = false }) do
    it(("%s a jump pressed %d pixels above the ground"):format(is_in_time and "keeps" or "forgets", height), function()
      player.put(6, 13)
      player.wait_until(function() return hero.y > 18 * 16 - height end)
      neap.test.press("key:space")
      player.land()
      neap.test.step(2)
      assert.are.equal(is_in_time, hero.body.velocity_y < 0)
    end)
  end

  for name, slope in pairs({ ["up a gentle"] = { 16, 17, 22, 15 }, ["down a steep"] = { 58.5, 11, 66, 17 } }) do
    it("keeps its feet " .. name .. " slope", function()
      player.put(slope[1], slope[2])
      neap.test.press("key:right")
      while player.place() < slope[3] do
        neap.test.step()
        assert.is_true(hero.body.on_floor)
      end
      assert.near(slope[4] * 16, hero.y, 0.01)
    end)
  end

  it("jumps up through a ledge, and drops back through it", function()
    player.put(48, 17)
    player.jump_to(48)
    assert.near(15 * 16, hero.y, 0.01)
    player.hold("key:down", 30)
    assert.near(17 * 16, hero.y, 0.01)
  end)
end)
