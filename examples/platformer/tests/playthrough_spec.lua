local Score = require("managers.score")
local player = require("player")

local run_to, jump_to, wait_until, thing = player.run_to, player.jump_to, player.wait_until, player.thing

local function jump(from, to)
  run_to(from)
  jump_to(to)
end

-- Runs up to the beetle that began near a column, if no jump has squashed it yet, and jumps over it or on it.
local function pass_beetle(column)
  local beetle = thing("Beetle", column)
  if not beetle then return end
  neap.test.press("key:right")
  wait_until(function() return beetle.x - player.hero().x < 36 end)
  player.hold("key:space", 20)
  player.land()
end

local function wait_for(node, field, low, high)
  wait_until(function() return node[field] >= low * 16 and node[field] <= high * 16 end)
end

it("the level is played from start to home with keys alone, and then begins again", function()
  neap.test.start()
  neap.events.on("hero_hurt", function() error(("hurt at %.1f, %.1f"):format(player.place())) end)

  -- The hill, a stream, thorns, and ledges up the cliff.
  jump(11.5, 14)
  pass_beetle(26)
  jump(33.5, 38)
  jump(39.8, 44)
  run_to(48)
  jump_to(48)
  jump_to(48)
  wait_for(thing("Beetle", 56), "x", 55, 59)
  jump_to(50.5)
  pass_beetle(56)

  -- The lake.
  run_to(69)
  wait_for(thing("Raft", 71), "x", 71, 71.6)
  run_to(71)
  wait_for(thing("Raft", 71), "x", 82.3, 83)
  jump(84.7, 88)

  -- The crate, pushed to the cliff, is a step up to the bridge.
  run_to(99.1)
  jump_to(100.2)
  jump_to(101.5)
  pass_beetle(105)
  run_to(111)
  wait_for(thing("Wasp", 113), "y", 9, 11)
  pass_beetle(132)

  -- The mushroom, the islands and the lift.
  run_to(141)
  player.land()
  jump(144.7, 149)
  run_to(150.3)
  wait_for(thing("Wasp", 152), "y", 11.3, 12)
  jump_to(155)
  run_to(156)
  wait_for(thing("Raft", 160), "y", 13, 14)
  jump_to(159.5)
  wait_for(thing("Raft", 160), "y", 8, 8.4)
  jump_to(163.2)
  pass_beetle(167)
  jump(180.8, 185)
  run_to(188)

  wait_until(function() return neap.scene.find("Ending") end)
  assert.matches("^Coins %d%d / 63 +Time 0:%d%d +Tumbles 0", neap.scene.find("Ending"):child("result").text.text)

  player.hold("key:space", 1)
  wait_until(player.hero)
  assert.are.same({ 0, 63, 6 }, { Score.coins, Score.all_coins, (player.place()) })
  for _, entry in ipairs(neap.test.log()) do
    assert.is_true(entry.level == "info" or entry.level == "debug", entry.message)
  end
end)
