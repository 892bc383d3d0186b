local playing = require("playing")
local settings = require("settings")
local tally = require("tally")

local step, click = neap.test.step, neap.test.click
local screen, tap = playing.screen, playing.tap

local function shown()
  local names = {}
  for _, panel in ipairs(neap.ui.panels()) do
    if panel.state == "open" then table.insert(names, panel.name) end
  end
  return table.concat(names, " ")
end

---Loses with so many points, and waits until the results can be left.
local function lose_with(points)
  tally.points = points
  playing.lose()
  step(150)
end

---@return string # Such as "ADA 700, BO 300".
local function saved()
  local lines = {}
  for rank, entry in ipairs(neap.save.read("scores").entries) do
    lines[rank] = entry.initials .. " " .. entry.points
  end
  return table.concat(lines, ", ")
end

describe("the menus, by mouse alone", function()
  local function choose(...)
    for _, text in ipairs({ ... }) do
      click({ text = text })
      step(15)
    end
  end

  before_each(function()
    playing.start()
    step(15)
  end)

  it("change the options from the title, and keep them", function()
    choose("Options")
    assert.equal("Options", shown())
    click({ id = "music" })
    click({ id = "shake" })
    choose("Done")
    assert.same({ "Title", 0.5, false }, { shown(), neap.audio.bus("music").volume, settings.shake })
    assert.same({ 0.5, false }, { neap.prefs.get("music"), neap.prefs.get("shake") })
  end)

  it("dive in a storm, pause, sign a record, dive again, give up and quit", function()
    choose("Scores", "To the title", "Dive", "Back", "Dive", "Storm")
    assert.same({ "playing", "", 3 }, { screen(), shown(), playing.ship().lives })
    assert.equal(1.2, neap.scene.find("Stage").time_scale)
    tap("mouse:middle")
    choose("Go on")
    lose_with(700)
    choose("Go on", "A", "X", "Erase", "D", "A", "Z", "Done")
    assert.same({ "Scores", "ADA 700" }, { shown(), saved() })
    choose("Dive again")
    assert.same({ "playing", "", 0 }, { screen(), shown(), tally.points })
    tap("mouse:middle")
    choose("Give up", "Quit")
    assert.equal(0, neap.test.exit_status())
  end)
end)

describe("the menus, by keys", function()
  it("follow WASD as they do the arrows", function()
    playing.start()
    tap("key:s", "key:down", "key:w", "key:up", "key:space", "key:a", "key:d", "key:right", "key:space")
    assert.same({ "playing", "storm" }, { screen(), tally.difficulty })
  end)
end)

describe("the menus, by pad alone", function()
  local pad

  local function push(...)
    for _, button in ipairs({ ... }) do
      pad:press("pad:" .. button)
      step()
      pad:release("pad:" .. button)
      step()
    end
  end

  before_each(function()
    playing.start()
    pad = neap.input.virtual_device()
    step()
    push("south", "dpad_left", "south")
  end)

  it("change the options from a pause, and go back step by step", function()
    assert.equal("calm", tally.difficulty)
    push("start", "dpad_left", "south")
    assert.same({ "paused", "Options" }, { screen(), shown() })
    push("dpad_down", "dpad_left", "dpad_left", "dpad_down", "dpad_down", "dpad_down", "south")
    assert.near(0.8, neap.audio.bus("sfx").volume, 1e-6)
    assert.is_true(neap.window.fullscreen)
    push("east")
    assert.same({ "paused", "Pause", "Options" }, { screen(), shown(), neap.ui.focused().text })
    push("east")
    assert.same({ "playing", "", 2 }, { screen(), shown(), playing.ship().bombs })
  end)

  it("ignore the fire button for a moment after the last life, and then sign a record", function()
    tally.points = 300
    playing.lose()
    for _ = 1, 65 do
      push("south")
    end
    assert.equal("Results", shown())
    step(20)
    push("south", "dpad_down", "south", "dpad_right", "south", "dpad_down", "dpad_down", "south")
    assert.same({ "Scores", "GH 300" }, { shown(), saved() })
    push("east")
    assert.equal("title", screen())
  end)
end)

describe("the high scores", function()
  local function fill()
    local entries = {}
    for rank = 1, 8 do
      entries[rank] = { initials = "A", points = 900 - 100 * rank, difficulty = "swell", stage = 1, is_won = false }
    end
    neap.save.write("scores", { entries = entries })
  end

  it("take typed initials at their rank, and drop the last", function()
    fill()
    playing.dive()
    lose_with(700)
    tap("key:enter")
    neap.test.type_text("b-o")
    tap("key:enter")
    assert.equal("A 800, A 700, BO 700, A 600, A 500, A 400, A 300, A 200", saved())
  end)

  it("ask for none after a dive that is not among them", function()
    fill()
    playing.dive()
    lose_with(100)
    tap("key:enter")
    assert.equal("Scores", shown())
  end)

  it("keep a dive during which the game is closed, under the last initials", function()
    neap.prefs.set("initials", "ADA")
    playing.dive()
    tally.points = 300
    tap("key:p")
    neap.test.stop()
    assert.equal("ADA 300", saved())
  end)

  it("start from nothing when their file is damaged", function()
    neap.fs.write("user/saves/scores.save", "nan")
    playing.start()
    assert.equal(0, neap.managers.get("Records"):best())
  end)
end)

describe("the settings", function()
  it("start from the player's prefs", function()
    neap.prefs.set("sounds", 0.25)
    playing.start()
    assert.equal(0.25, neap.audio.bus("sfx").volume)
  end)
end)
