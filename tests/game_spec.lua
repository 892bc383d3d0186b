local Autopilot = require("components.autopilot")
local Bullet = require("components.bullet")
local Enemy = require("components.enemy")
local Guardian = require("components.guardian")
local arena = require("arena")
local playing = require("playing")
local tables = require("tables")
local tally = require("tally")

local step, find = neap.test.step, neap.scene.find
local tap, screen, ship, step_until = playing.tap, playing.screen, playing.ship, playing.step_until

local function theme() return neap.audio.current_music and neap.audio.current_music.asset.path:match("(%w+)%.flac") end

describe("a dive", function()
  before_each(playing.dive)

  it("steers the ship, more slowly with Shift, and no further than the edge", function()
    neap.test.press("key:left")
    step(30)
    assert.near(480 - 190, find("Ship").x, 1e-6)
    neap.test.press("key:left_shift")
    step(30)
    assert.near(480 - 190 - 75, find("Ship").x, 1e-6)
    step(90)
    assert.equal(24, find("Ship").x)
  end)

  it("has the ship follow the mouse and fire while its button is down, and bomb with the other", function()
    neap.test.move_mouse(600, 500)
    neap.test.press("mouse:left")
    step(40)
    tap("mouse:right")
    assert.near(0, neap.math.distance(600, 500, find("Ship").x, find("Ship").y), 1e-6)
    assert.same({ true, 1 }, { ship().is_firing, ship().bombs })
  end)

  it("stands still while it is paused, and so does its music", function()
    step(125)
    tap("key:escape")
    local jelly, music = neap.areas.nearest(480, 0, 200, "enemy"), neap.audio.current_music
    local y, time = jelly.y, music.time
    step(60)
    assert.same({ "paused", y, time, 5 }, { screen(), jelly.y, music.time, neap.scene.count(Enemy) })
    tap("key:escape")
    assert.equal("playing", screen())
    assert.is_true(jelly.y > y)
  end)

  it("pauses when the window loses focus, and can be given up", function()
    neap.events.emit("focus", false)
    tap("key:q")
    assert.same({ "title", "title" }, { screen(), theme() })
    assert.is_nil(find("Ship"))
    assert.is_nil(neap.test.exit_status())
  end)

  it("leads through every wave and phase to victory, with the music of each", function()
    local phases, themes = 0, {}
    neap.events.on("phase_began", function()
      phases = phases + 1
      neap.timer.after(0.5, function() find("Boss"):emit("hit", 9999) end)
    end)
    ship().shield, neap.time.scale = math.huge, 15
    for stage = 1, 3 do
      step_until(20, function()
        if theme() and theme() ~= themes[#themes] then table.insert(themes, theme()) end
        return screen() == "cleared"
      end)
      assert.equal(stage, tally.stage)
      step(15)
      tap("key:enter")
    end
    assert.same({ "signing", #tables.phases.rows }, { screen(), phases })
    assert.equal("shallows guardian rift guardian abyss angler", table.concat(themes, " "))
    assert.equal("title", theme())
    local record = neap.save.read("scores").entries[1]
    assert.same({ tally.points, 3, true }, { record.points, record.stage, record.is_won })
  end)
end)

describe("the last phase", function()
  it("has over 2,000 bullets on the screen, which the autopilot gets through", function()
    playing.start("--attract", "--stage", "3", "--phase", "4")
    step(540)
    local seen = 0
    for bullet in neap.scene.each(Bullet) do
      seen = seen + (arena.contains(bullet.node, 0) and 1 or 0)
    end
    assert.is_true(seen > 2000, seen .. " bullets")
    assert.same({ 4, 2 }, { ship().lives, ship().bombs })
  end)
end)

describe("the attract mode", function()
  it("goes on to the next stage, whether it wins or loses, and round again", function()
    playing.start("--attract")
    neap.time.scale = 15
    assert.equal("medusa", find("Boss"):get(Guardian).id)
    neap.events.emit("stage_cleared")
    step_until(2, function() return tally.stage == 2 end)
    playing.lose()
    step_until(1, function() return tally.stage == 3 end)
    neap.events.emit("stage_cleared")
    step_until(1, function() return tally.stage == 1 end)
    assert.is_not_nil(find("Ship"):get(Autopilot))
    tap("key:space")
    assert.equal("title", screen())
  end)
end)

describe("the command line", function()
  it("skips to a stage, which is practice and sets no record", function()
    playing.start("--stage", "2")
    assert.same({ "playing", 2, "rift" }, { screen(), tally.stage, theme() })
    neap.events.emit("gem_taken", 500)
    playing.lose()
    assert.same({}, neap.save.list())
  end)

  it("does not apply to a dive from the title", function()
    playing.start("--attract", "--stage", "3", "--phase", "4")
    tap("key:enter", "key:enter", "key:enter")
    assert.same({ "playing", 1, true }, { screen(), tally.stage, neap.managers.get("Records").is_counting })
  end)

  it("refuses a phase that the guardian does not have", function()
    assert.error_matches(function() playing.start("--phase", "3") end, "%-%-phase takes a number from 1 to 2")
  end)
end)
