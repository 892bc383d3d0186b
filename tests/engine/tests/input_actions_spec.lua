local input, test = neap.input, neap.test

local function press(...)
  for _, control in ipairs({ ... }) do
    test.press(control)
  end
  test.step()
end

local function release(...)
  for _, control in ipairs({ ... }) do
    test.release(control)
  end
  test.step()
end

local function state(name) return { input.down(name), input.pressed(name), input.released(name) } end
local IDLE, PRESSED, HELD, RELEASED =
  { false, false, false }, { true, true, false }, { true, false, false }, { false, false, true }

local function refuses(text, action, ...)
  local ok, raised = pcall(action, ...)
  assert.is_false(ok)
  assert.are.equal(text, raised:match("^tests/input_actions_spec.lua:%d+: (.*)"))
end

local function assert_vector(expected_x, expected_y, name)
  local x, y = input.vector(name)
  assert.is_true(math.abs(x - expected_x) + math.abs(y - expected_y) < 1e-12, ("it is %s, %s"):format(x, y))
end

describe("a stick", function()
  local pad
  local function push(x, y)
    pad:set("pad:left_stick", x, y)
    test.step()
  end
  before_each(function() pad = input.virtual_device() end)

  it("is exactly zero inside its dead zone, and grows from there without a jump", function()
    input.bind("move", { "pad:left_stick" }, { dead_zone = 0.25 })
    push(-0.15, -0.19)
    assert.are.equal("0 0", table.concat({ input.vector("move") }, " "))
    push(0, 0.25 + 0.75e-6)
    assert_vector(0, 1e-6, "move")
    push(-0.375, 0.5)
    assert_vector(-0.3, 0.4, "move")
  end)

  it("has a dead zone when it is polled by its own name too", function()
    push(0.1, -0.1)
    assert.are.same({ 0, 0 }, { input.vector("pad:left_stick") })
    assert.are.same({ 0, 0 }, { input.axis("pad:left_stick_x"), input.axis("pad:left_stick_up") })
    push(0, -1)
    assert.are.same({ -1, 1 }, { input.axis("pad:left_stick_y"), input.axis("pad:left_stick_up") })
  end)

  it("is no faster in a corner, or with keys, and does not bend their line while it rests", function()
    input.bind("move", { "key:wasd", "pad:left_stick", "pad:dpad" })
    push(1, 1)
    assert_vector(math.sqrt(0.5), math.sqrt(0.5), "move")
    press("key:d", "key:s", "pad:dpad_down")
    assert_vector(math.sqrt(0.5), math.sqrt(0.5), "move")
    push(0.1, 0)
    release("key:d")
    assert.are.same({ 0, 1 }, { input.vector("move") })
  end)

  it("takes dead zones by axis, inversion and sensitivity", function()
    input.bind("aim", { "pad:left_stick" }, { dead_zone = 0, dead_zone_x = 0.5, invert_y = true, sensitivity = 2 })
    input.bind("roll", { "pad:left_stick_x" }, { dead_zone = 0, invert = true })
    push(0.4, 0.5)
    assert_vector(0, -1, "aim")
    assert.are.equal(-0.4, input.axis("roll"))
    push(0.75, 0)
    assert_vector(1, 0, "aim")
  end)

  it("presses a button once, however it trembles at the threshold", function()
    input.bind("next", { "pad:left_stick_right" })
    local states = {}
    for index, x in ipairs({ 0.45, 0.51, 0.45, 0.51, 0.3 }) do
      push(x, 0)
      states[index] = state("next")
    end
    assert.are.same({ IDLE, PRESSED, HELD, HELD, RELEASED }, states)
  end)
end)

describe("a chord", function()
  before_each(function()
    input.bind("save", { "key:left_ctrl+key:s" })
    input.bind("shoot", { "key:s" })
    input.bind("move", { "key:wasd" })
  end)

  it("takes its last press from a shorter button, but not from a vector", function()
    press("key:left_ctrl", "key:s")
    assert.are.same({ PRESSED, IDLE, PRESSED }, { state("save"), state("shoot"), state("move") })
    release("key:left_ctrl")
    assert.are.same({ RELEASED, IDLE }, { state("save"), state("shoot") })
    release("key:s")
    press("key:s")
    assert.are.same({ IDLE, PRESSED }, { state("save"), state("shoot") })
  end)

  it("may be pressed in any order", function()
    press("key:s", "key:left_ctrl")
    assert.are.same(PRESSED, state("save"))
  end)

  it("may end in motion, which counts only while the rest is held", function()
    input.bind("look", { "mouse:right+mouse:motion" }, { sensitivity = 0.5, invert_y = true })
    test.move_mouse(0, 0)
    test.move_mouse(10, 10)
    test.press("mouse:right")
    test.move_mouse(30, 14)
    test.step()
    assert.are.same({ { 10, -2 }, { 30, 14 } }, { { input.vector("look") }, { input.vector("mouse:motion") } })
    test.step()
    assert.are.same({ 0, 0 }, { input.vector("look") })
  end)
end)

describe("a context", function()
  before_each(function()
    input.bind("fire", { "key:space", "mouse:left" })
    input.bind("pause", { "key:escape" })
    input.bind("move", { "key:wasd" })
    input.bind("close", { "key:space", "key:escape" }, { context = "menu" })
  end)

  it("works only on the stack, and takes its own controls from below", function()
    press("key:space")
    assert.are.same({ PRESSED, IDLE }, { state("fire"), state("close") })
    release("key:space")
    input.push_context("menu")
    press("key:space", "key:w")
    assert.are.same({ IDLE, PRESSED, PRESSED }, { state("fire"), state("close"), state("move") })
    assert.are.same(PRESSED, state("key:space"))
  end)

  it("does not fire the gun with the key that closes it", function()
    local menu = input.push_context("menu")
    press("key:space")
    menu:cancel()
    assert.are.same(IDLE, state("fire"))
    test.step()
    assert.are.same({ IDLE, RELEASED }, { state("fire"), state("close") })
    release("key:space")
    assert.are.same(IDLE, state("fire"))
    press("key:space")
    assert.are.same(PRESSED, state("fire"))
  end)

  it("is not closed by the key that opens it", function()
    press("key:escape")
    input.push_context("menu")
    assert.are.same(IDLE, state("close"))
    test.step()
    assert.are.same({ IDLE, RELEASED }, { state("close"), state("pause") })
  end)

  it("that is exclusive holds everything back, and then lets directions but no buttons go on", function()
    local menu = input.push_context("menu", { exclusive = true })
    press("key:w", "mouse:left")
    assert.are.same({ IDLE, { 0, 0 } }, { state("fire"), { input.vector("move") } })
    menu:cancel()
    assert.are.same({ IDLE, HELD, { 0, -1 } }, { state("fire"), state("move"), { input.vector("move") } })
  end)

  it("can be paused or ended anywhere in the stack, and ends with its owner", function()
    input.bind("yes", { "key:space" }, { context = "dialog" })
    local node = neap.scene.spawn({ components = { neap.component("Panel") } })
    local menu = node:components()[1]:own(input.push_context("menu"))
    input.push_context("dialog")
    menu:pause()
    assert.are.same({ "dialog" }, input.contexts())
    menu:resume()
    press("key:space")
    assert.are.same({ { "menu", "dialog" }, PRESSED, IDLE }, { input.contexts(), state("yes"), state("close") })
    node:destroy()
    assert.are.same({ "dialog" }, input.contexts())
  end)

  it("must be one that an action has, and the stack has an end", function()
    local message = "neap.input.push_context: no action is bound in the context 'meun'; did you mean 'menu'?"
    refuses(message, input.push_context, "meun")
    for _ = 1, 64 do
      input.push_context("menu")
    end
    message = "neap.input.push_context: the stack holds at most 64 contexts; cancel one's handle to pop it"
    refuses(message, input.push_context, "menu")
  end)
end)

describe("rebinding", function()
  before_each(function()
    input.bind("jump", { "key:space", "pad:south", "mouse:right" })
    input.bind("fire", { "key:f", "key:escape" })
    input.bind("move", { "key:wasd", "pad:left_stick" })
  end)

  it("replaces the controls of the same device, and the press does nothing else", function()
    local outcome, told
    neap.task.run(function()
      outcome = { neap.task.await(input.rebind("jump", { on_complete = function(control) told = control end })) }
    end)
    test.move_mouse(0, 0)
    test.move_mouse(99, 0)
    press("key:f")
    assert.are.same({ IDLE, IDLE }, { state("jump"), state("fire") })
    test.step()
    assert.are.same({ { true, "key:f" }, "key:f" }, { outcome, told })
    assert.are.same({ "key:f", "pad:south" }, input.controls("jump"))
    release("key:f")
    press("key:f")
    assert.are.same(PRESSED, state("jump"))
  end)

  it("can wait for one device and one direction", function()
    input.rebind("move", { direction = "left", device = "pad" })
    press("key:j", "pad:west")
    assert.are.same({ "key:a", "pad:west" }, input.controls("move", "left"))
  end)

  it("ends at Escape, at cancel and at the next one, with nothing changed", function()
    local first, second = input.rebind("jump"), input.rebind("jump", { device = "pad" })
    assert.are.same({ false, true }, { first.active, second.active })
    press("key:escape")
    assert.are.same({ false, IDLE }, { second.active, state("fire") })
    input.rebind("jump"):cancel()
    press("key:f")
    assert.are.same({ PRESSED, false }, { state("fire"), neap.fs.exists("user/rebindings.toml") })
  end)

  it("outlasts binding again, until it is reset", function()
    input.set_controls("jump", { "key:j" })
    input.set_controls("move", { "key:i" }, "up")
    input.bind("jump", { "key:k" })
    assert.are.same({ "key:j" }, input.controls("jump"))
    input.reset_controls("jump")
    assert.are.same({ { "key:k" }, { "key:i" } }, { input.controls("jump"), input.controls("move", "up") })
    input.reset_controls()
    assert.are.same({ "key:w", "pad:left_stick_up" }, input.controls("move", "up"))
  end)

  it("names its mistakes", function()
    refuses("neap.input.rebind: 'move' is a vector, so a 'direction' is needed", input.rebind, "move")
    refuses("neap.input.controls: 'up' is for a vector, but this action is a button", input.controls, "jump", "up")
    local message = "neap.input.set_controls: unknown control 'key:jj'; did you mean 'key:j'?"
    refuses(message, input.set_controls, "jump", { "key:jj" })
    message = "neap.input.set_controls: 'key:wasd' is several controls; here one is needed, such as 'key:a'"
    refuses(message, input.set_controls, "jump", { "key:wasd" })
    assert.are.same({ "key:space", "pad:south", "mouse:right" }, input.controls("jump"))
  end)
end)

describe("a file of bindings", function()
  local function load(text)
    neap.fs.write("user/input.toml", text)
    input.load("user/input.toml")
  end

  it("has the keys that Lua has", function()
    load([[
      [actions]
      jump = ["key:space"]
      throttle = { negative = ["key:q"], positive = ["key:e"], invert = true, sensitivity = 2 }
      [actions.move]
      controls = ["key:wasd"]
      left = ["key:h"]
      context = "play"
    ]])
    input.push_context("play")
    press("key:q", "key:h")
    assert.are.same({ "jump", "throttle", "move" }, input.actions())
    assert.are.same({ 2, -1, 0 }, { input.axis("throttle"), input.vector("move") })
  end)

  it("with a mistake names the line, and binds nothing", function()
    load("[actions]\njump = ['key:a']")
    for text, message in pairs({
      ["[actions]\njump = ['key:b']\nx = ['key:bb']"] = "3: action 'x': unknown control 'key:bb'; did you mean",
      ["jump = ['key:b']"] = "1: unknown key 'jump'; actions go under [actions]",
      ["[actions]\n'a:b' = []"] = "2: action 'a:b': an action's name must be",
      ["[actions.jump]\n\nsensitivity = nan"] = "3: action 'jump': 'sensitivity' must be a number above 0",
      ["[actions]\njump = [key:b]"] = "2: ",
      [""] = "1: the file has no [actions] table",
    }) do
      local _, raised = pcall(load, text)
      assert.is_truthy(raised:find("neap.input.load: user/input.toml:" .. message, 1, true), raised)
      assert.are.same({ "key:a" }, input.controls("jump"))
    end
  end)

  it("that is loaded again drops what it no longer has", function()
    load("[actions]\njump = []")
    assert.is_false(input.down("jump"))
    load("[actions]\nduck = []")
    refuses("neap.input: the action 'jump' is no longer bound", input.down, "jump")
  end)
end)
