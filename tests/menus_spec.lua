local Ship = require("components.ship")
local settings = require("settings")

local step, click = neap.test.step, neap.test.click

local function screen() return neap.managers.get("Game").screens.state end

local function shown()
  local names = {}
  for _, panel in ipairs(neap.ui.panels()) do
    if panel.state == "open" then table.insert(names, panel.name) end
  end
  return table.concat(names, " ")
end

local function lose()
  neap.events.emit("ship_lost")
  step(80)
end

describe("the menus, by mouse alone", function()
  local function choose(text)
    click({ text = text })
    step(15)
  end

  before_each(function()
    neap.test.start()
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

  it("dive, go on from a pause, dive again, give up and quit", function()
    choose("Dive")
    assert.same({ "playing", "" }, { screen(), shown() })
    neap.events.emit("focus", false)
    choose("Go on")
    assert.same({ "playing", "" }, { screen(), shown() })
    lose()
    choose("Dive again")
    assert.same({ "playing", "" }, { screen(), shown() })
    lose()
    choose("To the title")
    choose("Dive")
    neap.events.emit("focus", false)
    choose("Give up")
    assert.same({ "title", "Title" }, { screen(), shown() })
    choose("Quit")
    assert.equal(0, neap.test.exit_status())
  end)
end)

describe("the menus, by pad alone", function()
  local pad

  local function tap(...)
    for _, button in ipairs({ ... }) do
      pad:press("pad:" .. button)
      step()
      pad:release("pad:" .. button)
      step()
    end
  end

  before_each(function()
    neap.test.start()
    pad = neap.input.virtual_device()
    step()
  end)

  it("dive without firing a shot with the same press", function()
    pad:press("pad:south")
    step(10)
    assert.same({ "playing", false }, { screen(), neap.scene.find("Ship"):get(Ship).is_firing })
  end)

  it("change the options from a pause, and go back step by step", function()
    tap("south", "start", "dpad_left", "south")
    assert.same({ "paused", "Options" }, { screen(), shown() })
    tap("dpad_down", "dpad_left", "dpad_left", "dpad_down", "dpad_down", "south")
    assert.near(0.8, neap.audio.bus("sfx").volume, 1e-6)
    assert.is_true(neap.window.fullscreen)
    tap("east")
    assert.same({ "paused", "Pause", "Options" }, { screen(), shown(), neap.ui.focused().text })
    tap("east")
    assert.same({ "playing", "" }, { screen(), shown() })
    tap("start", "start")
    assert.equal("playing", screen())
  end)

  it("ignore the fire button for a moment after the last life, and then dive again or quit", function()
    tap("south")
    neap.events.emit("ship_lost")
    tap("south", "south")
    step(60)
    assert.same({ "over", "GameOver" }, { screen(), shown() })
    tap("south")
    assert.equal("playing", screen())
    lose()
    tap("dpad_right", "south", "dpad_right", "south")
    assert.same({ "title", 0 }, { screen(), neap.test.exit_status() })
  end)
end)

describe("the settings", function()
  it("start from the player's prefs", function()
    neap.prefs.set("sounds", 0.25)
    neap.test.start()
    assert.equal(0.25, neap.audio.bus("sfx").volume)
  end)
end)
