local step, to = neap.test.step, neap.tween.to

local function near(expected, actual) assert.near(expected, actual, 1e-7) end

describe("tweens", function()
  it("end oldest first, and one that is cancelled meanwhile does not", function()
    local log, tweens = {}, {}
    for index = 1, 5 do
      local function on_complete()
        log[#log + 1] = index
        tweens[4]:cancel()
      end
      tweens[index] = to(
        index % 2 == 0 and neap.scene.spawn({}) or { x = 0 },
        0.1,
        { x = 1 },
        { on_complete = on_complete }
      )
    end
    tweens[1]:seek(0)
    step(6)
    assert.are.same({ 1, 2, 3, 5 }, log)
  end)

  for key, case in pairs({
    sprite = { { image = "assets/quad.png" }, { color = "#000000" } },
    body = { {}, { damping = 1 } },
    area = { { circle = 1 }, { circle = 2 } },
    particles = { {}, { rate = 1 } },
    material = { { shader = "flash" }, { uniforms = { amount = 1 } } },
  }) do
    it(("are cancelled when the %s that they change is taken away"):format(key), function()
      for _, is_nested in ipairs({ false, true }) do
        local node = neap.scene.spawn({ [key] = case[1] })
        local tween = is_nested and to(node, 1, { [key] = case[2] }) or to(node[key], 1, case[2])
        local fade = to(node, 1, { alpha = 0 })
        step()
        node[key] = nil
        step()
        assert.are.same({ false, true }, { tween.active, fade.active })
      end
    end)
  end

  it("change colours, lists, and the fields of what a field holds", function()
    local node = neap.scene.spawn({ shape = { kind = "circle", radius = 4, color = "#000000" } })
    local red = { 1, 0, 0 }
    local sky = { tint = red, spot = { 0, 0 }, sun = { height = 0 } }
    to(node, 1, { x = 2, shape = { color = "#ff000000", radius = 8 } })
    to(sky, 1, { tint = "#0000ff", spot = { 2, 4 }, sun = { height = 10 } })
    step(30)
    local expected = { 1, 6, 0.5, 0.5, 0.5, 2, 5 }
    local shape = node.shape
    for index, value in ipairs({ node.x, shape.radius, shape.color[1], shape.color[4], sky.tint[3], sky.spot[2] }) do
      near(expected[index], value)
    end
    step(30)
    assert.are.same({ tint = "#0000ff", spot = { 2, 4 }, sun = { height = 10 } }, sky)
    assert.are.same({ { 1, 0, 0, 0 }, { 1, 0, 0 } }, { shape.color, red })
  end)

  it("keep a size and a colour valid when their curve overshoots", function()
    local shape = neap.scene.spawn({ shape = { kind = "circle", radius = 4 } }).shape
    to(shape, 1, { radius = 0, color = "#000000" }, { ease = "out_back" })
    step(40)
    assert.are.same({ 0, { 0, 0, 0, 1 } }, { shape.radius, shape.color })
  end)

  it("stop at either end of the range of any field of the engine's", function()
    local node = neap.scene.spawn({ text = { text = "a", width = 100 }, camera = {} })
    local sound, bus = neap.audio.play("assets/tone.wav", { loop = true }), neap.audio.bus("sfx")
    local options = { ease = "out_back", unscaled = true }
    to(node, 1, { time_scale = 1000, text = { width = 1 }, camera = { zoom = 0.01 } }, options)
    to(sound, 1, { pan = 1, pitch = 0.02, volume = 0 }, options)
    to(bus, 1, { volume = 100 }, options)
    to(neap.time, 1, { scale = 0 }, options)
    step(40)
    assert.are.same({ 1000, 1e-6, 1e-6 }, { node.time_scale, node.text.width, node.camera.zoom })
    assert.are.same({ 1, 0.01, 0, 100, 0 }, { sound.pan, sound.pitch, sound.volume, bus.volume, neap.time.scale })
  end)

  it("put no range on a game's own fields, whatever their names", function()
    local manager, model = neap.manager("Game", { scale = 1 }), neap.mvc.facade("Shop"):model("cart", { volume = 1 })
    to(manager, 1, { scale = -3 })
    to(model, 1, { volume = -3 })
    step(30)
    near(-1, manager.scale)
    near(-1, model.volume)
  end)

  it("run on their target's clock, or on their scope's", function()
    local Mover, Game = neap.component("Mover", { charge = 0 }), neap.manager("Game")
    local level = neap.scene.spawn({ time_scale = 2 })
    local node, other = neap.scene.spawn({ parent = level, components = { Mover } }), neap.scene.spawn({})
    local mover = node:get(Mover)
    to(node, 1, { x = 60 })
    to(mover, 1, { charge = 60 })
    mover:tween(other, 1, { x = 60 })
    Game:tween(node, 1, { y = 60 })
    step(10)
    level.paused = true
    step(10)
    level.paused, level.time_scale = false, 1
    step(10)
    for _, value in ipairs({ node.x, mover.charge, other.x, node.y }) do
      near(30, value)
    end
  end)

  it("are cancelled with their target or their scope, and leave the next node in that place alone", function()
    local Mover, Game = neap.component("Mover", { charge = 0 }), neap.manager("Game")
    local node = neap.scene.spawn({ shape = { kind = "circle", radius = 4 }, components = { Mover } })
    local tweens = { to(node, 1, { x = 9 }), Game:tween(node.shape, 1, { radius = 9 }, { delay = 1 }) }
    tweens[3], tweens[4] = to(node:get(Mover), 1, { charge = 1 }), node:get(Mover):tween({ x = 0 }, 1, { x = 1 })
    function Mover:destroyed() tweens[5] = to(self.node, 1, { y = 9 }) end
    step()
    node:destroy()
    local next_node = neap.scene.spawn({})
    step(90)
    for index = 1, 5 do
      assert.is_false(tweens[index].active)
    end
    assert.are.same({ 0, 0 }, { next_node.x, next_node.y })
  end)

  it("end at an error in a callback or a curve, and the others go on", function()
    local values = { a = 0, b = 0, c = 0 }
    local broken = to(values, 1, { a = 1 }, { on_update = function() error("broken", 0) end })
    to(values, 1, { b = 1 }, { ease = function() return 0 / 0 end })
    to(values, 1, { c = 60 })
    assert.has_error(step, "broken")
    assert.has_error(step, "an 'ease' function must return a finite number, not NaN")
    step()
    near(2, values.c)
    assert.is_false(broken.active)
  end)

  it("refuse what cannot be tweened", function()
    local node = neap.scene.spawn({})
    local function refuses(message, ...)
      local arguments = { ... }
      assert.error_matches(function() to(unpack(arguments)) end, message, 1, true)
    end
    refuses("a node has no field 'rotaton'; did you mean 'rotation'?", node, 1, { rotaton = 1 })
    refuses("no value in 'sped' to start from; did you mean 'speed'?", { speed = 1 }, 1, { sped = 1 })
    refuses("'visible' holds true, but only numbers, lists of numbers and colours", node, 1, { visible = false })
    refuses("neap.tween.to: the end of 'x' must be a finite number, not NaN", node, 1, { x = 0 / 0 })
    refuses("the start of 'x' must be a finite number, not \"a\"", node, 1, {}, { from = { x = "a" } })
    refuses("the end of 'p' must be a list of 2 numbers, not a table", { p = { 1, 2 } }, 1, { p = { 1 } })
    refuses("the end of 'c' must be a colour, not \"red\"", { c = "#000000" }, 1, { c = "red" })
    refuses("did you mean 'out_bounce'?", node, 1, {}, { ease = "out_bonce" })
    refuses("must be from 0 to 1, not 2 and 1", node, 1, {}, { ease = { 2, 0, 1, 1 } })
    refuses("'options.loops' must be a whole number, 1 or more, or math.huge, not -1", node, 1, {}, { loops = -1 })
    refuses("loops for ever needs a length of 0.0001 seconds or more, not 0", node, 0, { x = 1 }, { loops = math.huge })
    refuses("loops for ever needs a length", node, 5, { x = 0 }, { loops = math.huge, by_speed = true })
    refuses("with 'by_speed', the speed must be above 0", node, 0, { x = 1 }, { by_speed = true })
    refuses("'path' must be pairs of x and y, but has 3 numbers", node, 1, {}, { path = { 1, 2, 3 } })
    refuses("'path' sets 'x', so 'values' cannot", node, 1, { x = 1 }, { path = { 1, 2 } })
    assert.has_error(
      function() neap.manager("Game"):tween(node, -1, {}) end,
      "Scope:tween: 'seconds' must be a finite number, 0 or more, not -1"
    )
    node:destroy()
    refuses("the node has been destroyed", node, 1, { x = 1 })
  end)
end)

describe("neap.tween.ease", function()
  it("has the usual values", function()
    -- Easing in at 0.75, and in and out at 0.4.
    local expected = {
      sine = { 0.617317, 0.345492 },
      quad = { 0.5625, 0.32 },
      cubic = { 0.421875, 0.256 },
      quart = { 0.316406, 0.2048 },
      quint = { 0.237305, 0.16384 },
      expo = { 0.176777, 0.125 },
      circ = { 0.338562, 0.2 },
      back = { 0.182590, 0.089926 },
      elastic = { 0.088388, -0.117462 },
      bounce = { 0.527344, 0.34875 },
    }
    for family, values in pairs(expected) do
      assert.near(values[1], neap.tween.ease("in_" .. family, 0.75), 1e-6)
      assert.near(1 - values[1], neap.tween.ease("out_" .. family, 0.25), 1e-6)
      assert.near(values[2], neap.tween.ease("in_out_" .. family, 0.4), 1e-6)
      assert.near(1 - values[2], neap.tween.ease("in_out_" .. family, 0.6), 1e-6)
    end
  end)

  it("takes a function or Bézier points, and is exact at the ends", function()
    assert.are.equal(0.5, neap.tween.ease(math.sqrt, 0.25))
    assert.near(0.25 ^ 3, neap.tween.ease({ 1 / 3, 0, 2 / 3, 0 }, 0.25), 1e-8)
    assert.are.same({ 0, 1 }, { neap.tween.ease(math.cos, -3), neap.tween.ease(math.cos, 1) })
  end)
end)
