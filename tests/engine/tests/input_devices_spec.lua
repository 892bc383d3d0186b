local input, test = neap.input, neap.test

---A list that fills with a line for each of these events.
local function record(...)
  local lines = {}
  for _, event in ipairs({ ... }) do
    neap.events.on(event, function(...) table.insert(lines, table.concat({ event, ... }, " ")) end)
  end
  return lines
end

local function players()
  local found = {}
  for _, device in ipairs(input.devices()) do
    table.insert(found, ("%s %d%s"):format(device.kind, device.player, device.connected and "" or " away"))
  end
  return found
end

describe("pads", function()
  local first, second
  before_each(function()
    input.bind("jump", { "key:space", "pad:south" })
    input.bind("move", { "pad:left_stick" })
    first, second = input.virtual_device(), input.virtual_device()
    test.step()
  end)

  it("each have a player, and the first shares the keyboard's", function()
    assert.are.same({ "keyboard 1", "pad 1", "pad 2" }, players())
    second:press("pad:south")
    test.step()
    local pressed = input.pressed
    assert.are.same({ true, false, true, false }, {
      pressed("jump"),
      pressed("jump", 1),
      pressed("jump", 2),
      pressed("jump", 16),
    })
    assert.has_error(
      function() pressed("jump", 0) end,
      "neap.input.pressed: 'player' must be a whole number from 1 to 16, not 0"
    )
  end)

  it("do not disturb each other", function()
    first:set("pad:left_stick", -0.1, 0.1)
    second:set("pad:left_stick", 1, 0)
    test.step()
    assert.are.same({ { 1, 0 }, { 0, 0 } }, { { input.vector("move") }, { input.vector("move", 1) } })
  end)

  it("read zero on the frame after they are unplugged, and get their player back", function()
    local heard = record("device_connected", "device_disconnected", "action_released")
    first:press("pad:south")
    first:set("pad:left_stick", 1, 0)
    test.step()
    first:pause()
    first:press("pad:east")
    test.step()
    assert.are.same({ true, false, 0, 0 }, { input.released("jump", 1), input.down("pad:east"), input.vector("move") })
    local third = input.virtual_device({ kind = "joystick" })
    test.step()
    assert.are.same({ "keyboard 1", "pad 1 away", "pad 2", "joystick 3" }, players())
    first:resume()
    test.step()
    assert.are.same({
      "action_released jump 1",
      "action_released move 1",
      ("device_disconnected %d 1"):format(first.id),
      ("device_connected %d 3"):format(third.id),
      ("device_connected %d 1"):format(first.id),
    }, heard)
    assert.is_false(input.down("jump"))
  end)

  it("free their player when they are removed for good", function()
    first:cancel()
    input.virtual_device()
    input.virtual_device({ player = 7 })
    test.step()
    assert.are.same({ "keyboard 1", "pad 2", "pad 1", "pad 7" }, players())
  end)

  it("can be handed over, as can the keyboard, without pressing anything", function()
    test.press("key:space")
    test.step(2)
    input.assign(0, 3)
    test.step()
    assert.are.same(
      { true, true, false },
      { input.released("jump", 1), input.down("jump", 3), input.pressed("jump", 3) }
    )
    assert.are.same({ true, false }, { input.down("jump"), input.released("jump") })
    assert.has_error(function() input.assign(5, 1) end, "neap.input.assign: no device has the id 5")
  end)

  it("rumble as the strongest wish says, for its time, whatever the scale", function()
    neap.time.scale = 0
    local all = input.rumble(0.5, { strong = 0.25, weak = 0.5 })
    local own = input.rumble(1, { player = 2, weak = 0 })
    test.step(29)
    assert.are.same({ { 0.25, 0.5 }, { 1, 0.5 } }, { { first:motors() }, { second:motors() } })
    test.step()
    assert.are.same({ false, { 0, 0 }, { 1, 0 } }, { all.active, { first:motors() }, { second:motors() } })
    own:pause()
    test.step(60)
    assert.are.same({ 0, 0 }, { second:motors() })
    own:resume()
    assert.are.same({ 1, 0 }, { second:motors() })
    own:cancel()
    assert.are.same({ 0, 0 }, { second:motors() })
  end)

  it("become the last device by a press, and not by drifting; nor does a nudged mouse", function()
    local heard = record("last_device_changed")
    second:set("pad:left_stick", 0.2, 0)
    test.move_mouse(0, 0)
    test.move_mouse(1, 0)
    test.step()
    assert.are.same({ "keyboard", 1 }, { input.last_device() })
    second:set("pad:right_trigger", 1)
    test.step()
    assert.are.same({ "pad", 2 }, { input.last_device() })
    test.move_mouse(50, 0)
    test.step()
    assert.are.same({ "last_device_changed pad 2", "last_device_changed mouse 1" }, heard)
  end)
end)

describe("a joystick", function()
  it("has numbered buttons and axes, which are raw with no dead zone", function()
    input.bind("steer", { "joystick:axis_1" }, { dead_zone = 0 })
    local wheel, heard = input.virtual_device({ kind = "joystick" }), record("control_pressed", "control_moved")
    wheel:set("joystick:axis_1", -0.05)
    wheel:press("joystick:button_128")
    test.step()
    assert.are.same({ -0.05, "joystick", 1 }, { input.axis("steer"), input.last_device() })
    assert.are.same({ "control_moved joystick:axis_1_negative 0.05 1", "control_pressed joystick:button_128 1" }, heard)
  end)
end)

describe("motion sensors", function()
  it("are absent until something feeds them, and bind like sticks", function()
    assert.is_nil(input.accelerometer())
    input.bind("tilt", { "accelerometer:x" }, { dead_zone = 0.5 })
    input.bind("aim", { left = { "gyroscope:y_positive" }, right = { "gyroscope:y_negative" } })
    local device, heard = input.virtual_device({ kind = "keyboard" }), record("sensor_changed", "control_pressed")
    device:sense("accelerometer", -0.75, 0, 2)
    device:sense("gyroscope", 0, 3, 0)
    test.step()
    assert.are.same({ { -0.75, 0, 2 }, { 0, 3, 0 } }, { { input.accelerometer() }, { input.gyroscope() } })
    assert.are.same({ -0.5, -3, 0 }, { input.axis("tilt"), input.vector("aim") })
    assert.are.same({ "sensor_changed accelerometer -0.75 0 2", "sensor_changed gyroscope 0 3 0" }, heard)
    device:cancel()
    test.step()
    assert.are.same({ 0 }, { input.axis("tilt"), (input.gyroscope()) })
  end)
end)

describe("fingers", function()
  local screen, gestures
  local function stroke(x, y, to_x, to_y, frames)
    screen:touch(1, x, y)
    test.step(frames)
    screen:touch(1, to_x, to_y)
    screen:lift(1)
    test.step()
  end
  before_each(function()
    screen, gestures = input.virtual_device({ kind = "keyboard" }), record("touch_gesture")
  end)

  it("keep their numbers while others come and go", function()
    local heard = record("touch_began", "touch_moved", "touch_ended")
    screen:touch(5, 1, 2)
    screen:touch(9, 30, 40)
    screen:lift(5)
    screen:touch(9, 31, 40)
    test.step()
    assert.are.same({ 1, { 2, 31, 40 }, {} }, { input.touch_count(), { input.touch(1) }, { input.touch(2) } })
    assert.are.same({ "touch_began 1 1 2", "touch_began 2 30 40", "touch_ended 1 1 2", "touch_moved 2 31 40" }, heard)
    assert.are.same({ true, "touch", 1 }, { input.down("touch:contact"), input.last_device() })
  end)

  it("tap, also within one frame, and a quick second tap nearby is a double one too", function()
    input.bind("jump", { "touch:tap" })
    stroke(10, 10, 15, 10, 0)
    assert.are.same({ true, 15, 10 }, { input.pressed("jump"), input.gesture_position() })
    stroke(20, 10, 20, 10, 3)
    stroke(20, 10, 20, 10, 3)
    test.step(30)
    stroke(20, 10, 20, 10, 3)
    stroke(90, 10, 90, 10, 3)
    local tap = "touch_gesture tap 20 10"
    local expected =
      { "touch_gesture tap 15 10", tap, "touch_gesture double_tap 20 10", tap, tap, "touch_gesture tap 90 10" }
    assert.are.same(expected, gestures)
  end)

  it("press long after half a second, until they are lifted, which is then no tap", function()
    screen:touch(1, 10, 10)
    test.step(30)
    assert.is_false(input.down("touch:long_press"))
    test.step()
    assert.is_true(input.pressed("touch:long_press"))
    screen:lift(1)
    test.step()
    assert.are.same({ true, { "touch_gesture long_press 10 10" } }, { input.released("touch:long_press"), gestures })
  end)

  it("swipe only if they go far and fast", function()
    stroke(100, 100, 30, 90, 5)
    assert.is_true(input.pressed("touch:swipe_left"))
    assert.are.same({ -70, -10 }, { input.vector("touch:drag") })
    stroke(100, 100, 110, 170, 5)
    stroke(100, 100, 100, 130, 5)
    screen:touch(1, 100, 100)
    stroke(100, 130, 100, 200, 40)
    assert.are.same({ "touch_gesture swipe_left 100 100", "touch_gesture swipe_down 100 100" }, gestures)
  end)

  it("pinch and rotate in pairs, and then make no tap", function()
    screen:touch(1, 50, 50)
    screen:touch(2, 70, 50)
    screen:touch(2, 90, 50)
    test.step()
    assert.are.same({ math.log(2), 0 }, { input.axis("touch:pinch"), input.axis("touch:rotate") })
    screen:touch(2, 50, 90)
    screen:lift(2)
    screen:lift(1)
    test.step()
    assert.are.same({ 0, math.pi / 2 }, { input.axis("touch:pinch"), input.axis("touch:rotate") })
    assert.are.same({ "touch_gesture pinch 70 50 2", "touch_gesture rotate 50 70 " .. math.pi / 2 }, gestures)
  end)
end)

describe("input events", function()
  it("come in the order in which things happened, before any update", function()
    input.bind("jump", { "key:a" })
    local heard = record("control_pressed", "control_released", "action_pressed", "text_typed", "mouse_wheel")
    neap.manager("Game").update = function() table.insert(heard, "update") end
    test.press("key:a")
    test.type_text("á")
    test.release("key:a")
    test.turn_wheel(0, -2)
    test.step()
    assert.are.same({
      "control_pressed key:a 1",
      "action_pressed jump 1",
      "text_typed á",
      "control_released key:a 1",
      "mouse_wheel 0 -2",
      "control_pressed mouse:wheel_down 1",
      "control_released mouse:wheel_down 1",
      "update",
    }, heard)
    assert.are.equal(-2, input.axis("mouse:wheel"))
  end)

  it("go on with the next after a listener fails", function()
    local heard = record("control_released")
    neap.events.on("control_pressed", function() error("broken", 0) end)
    test.press("key:a")
    test.release("key:a")
    assert.has_error(test.step, "broken")
    test.step()
    assert.are.same({ "control_released key:a 1" }, heard)
  end)
end)

describe("the cursor", function()
  it("has a shape, and can be captured", function()
    local window = neap.window
    assert.are.same({ "default", false, false }, { window.cursor, window.mouse_captured, window.ime })
    window.cursor, window.mouse_captured, window.ime = "not_allowed", true, true
    assert.are.same({ "not_allowed", true, true }, { window.cursor, window.mouse_captured, window.ime })
    assert.is_truthy(select(2, pcall(function() window.cursor = "crosshare" end)):find("did you mean 'crosshair'"))
  end)
end)
