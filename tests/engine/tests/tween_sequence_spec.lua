local sequence, step = neap.tween.sequence, neap.test.step

local function near(expected, actual) assert.near(expected, actual, 1e-7) end

local node, log
before_each(function()
  node, log = neap.scene.spawn({}), {}
end)

local function note(word)
  return function() log[#log + 1] = ("%s@%d"):format(word, neap.time.frame) end
end

describe("a sequence", function()
  it("appends, joins, inserts, waits and calls", function()
    local whole = sequence({ on_complete = note("end") })
      :append(node, 1, { x = 60 }, { on_complete = note("x") })
      :join(node, 0.5, { y = 30 }, { delay = 0.25, on_start = note("y") })
      :wait(0.5)
      :call(note("call"))
      :append(node, 0.5, { x = 0 })
      :insert(0.5, node, 1, { rotation = 60 })
    assert.are.equal(2, whole.duration)
    step(40)
    near(40, node.x)
    near(25, node.y)
    near(10, node.rotation)
    step(65)
    near(30, node.x)
    step(15)
    assert.are.same({ 0, 30, 60 }, { node.x, node.y, node.rotation })
    assert.are.same({ "y@15", "x@60", "call@90", "end@120" }, log)
  end)

  it("carries leftover time into the next step", function()
    local whole = sequence({ on_complete = note("end") })
    for _ = 1, 100 do
      whole:append(node, 0.01, { x = 1 }, { relative = true })
    end
    step(31)
    near(3100 / 60, node.x)
    step(29)
    assert.are.same({ 100, { "end@60" } }, { node.x, log })
  end)

  it("lets a step start from what a call has just set", function()
    sequence():append(node, 0, { x = 7 }):call(function() node.x = node.x + 3 end):append(node, 1, { x = 70 })
    step(30)
    near(40, node.x)
  end)

  it("starts each leg afresh, with its calls", function()
    sequence({ loops = 2 }):call(note("a")):append(node, 0.5, { x = 30 }):append(node, 0.5, { y = 30 }):call(note("b"))
    step(70)
    near(10, node.x)
    assert.are.equal(0, node.y)
    step(50)
    assert.are.same({ 30, 30, { "a@1", "b@60", "a@60", "b@120" } }, { node.x, node.y, log })
  end)

  it("plays backward without its calls", function()
    sequence({ loops = 2, yoyo = true }):append(node, 0.5, { x = 30 }):call(note("call")):append(node, 0.5, { x = 90 })
    step(70)
    near(70, node.x)
    step(30)
    near(20, node.x)
    step(20)
    assert.are.same({ 0, { "call@30" } }, { node.x, log })
  end)

  it("holds others, with their own loops and delays", function()
    local inner = sequence({ loops = 2, delay = 0.25, on_complete = note("inner") })
      :append(node, 0.25, { y = 15 })
      :call(note("call"))
    local outer = sequence():append(node, 0.5, { x = 1 }):append(inner):join(node, 1, { x = 61 }):call(note("outer"))
    assert.are.same({ 1.5, false }, { outer.duration, inner.active })
    step(65)
    near(5, node.y)
    near(36, node.x)
    step(25)
    assert.are.same({ "call@60", "call@75", "inner@75", "outer@90" }, log)
  end)

  it("seeks either way in silence, and completes with the calls that are left", function()
    local whole = sequence({ on_complete = note("end") })
      :append(node, 1, { x = 10 })
      :call(note("a"))
      :append(node, 1, { x = 30 })
      :call(note("b"))
      :insert(1.5, node, 1, { x = 0 })
    whole:seek(2)
    near(10, node.x)
    whole:seek(0.5)
    near(5, node.x)
    whole:seek(1.25)
    near(15, node.x)
    whole:complete()
    assert.are.same({ 0, { "b@0", "end@0" } }, { node.x, log })
  end)

  it("can be paused, reversed and cancelled by its own calls", function()
    local whole = sequence()
      :append(node, 0.1, { x = 6 })
      :call(function(own) own:pause() end)
      :call(note("after"))
      :append(node, 0.1, { x = 12 })
      :call(function(own) own:reverse() end)
      :call(note("never"))
    step(20)
    assert.are.same({ 6, {} }, { node.x, log })
    whole:resume()
    step(9)
    near(9, node.x)
    step(9)
    assert.are.same({ 0, false, { "after@21" } }, { node.x, whole.active, log })
    sequence():call(function(own) own:cancel() end):call(note("never")):append(node, 0, { x = 1 })
    step()
    assert.are.same({ 0, 1 }, { node.x, #log })
  end)

  it("leaves a field to a newer tween, and goes on", function()
    sequence():append(node, 0.5, { x = 30, y = 30 }):append(node, 0.5, { x = -9 }):call(note("call"))
    step(10)
    neap.tween.to(node, 1, { x = 70 })
    step(40)
    near(50, node.x)
    step(20)
    assert.are.same({ 70, 30, { "call@60" } }, { node.x, node.y, log })
  end)

  it("leaves fields to newer tweens in one frame after another", function()
    local march, nodes = sequence(), {}
    for index = 1, 4 do
      nodes[index] = neap.scene.spawn({})
      march:join(nodes[index], 1, { x = 60 })
    end
    step(10)
    neap.tween.to(nodes[1], 0, { x = -1 })
    neap.tween.to(nodes[2], 0, { x = -2 })
    step(10)
    neap.tween.to(nodes[3], 0, { x = -3 })
    step(10)
    assert.are.same({ -1, -2, -3 }, { nodes[1].x, nodes[2].x, nodes[3].x })
    assert.near(30, nodes[4].x, 1e-7)
  end)

  it("is cancelled with a target that it still needs, and outlives one that it does not", function()
    local needing = sequence():wait(1):append(sequence():append(node, 1, { y = 1 }))
    sequence():append(node, 0.1, { alpha = 0 }):call(function() node:destroy() end):wait(0.1):call(note("after"))
    step(12)
    assert.are.same({ false, { "after@12" } }, { needing.active, log })
  end)

  it("runs on its first target's clock, or on its scope's", function()
    local Game = neap.manager("Game")
    sequence():append(node, 1, { x = 60 })
    local own = Game:tween({ delay = 0.1 }):append(node, 1, { y = 60 })
    step(10)
    node.paused = true
    step(10)
    near(10, node.x)
    near(14, node.y)
    neap.managers.release("Game")
    assert.is_false(own.active)
  end)

  it("moves nodes in the host as Lua moves tables, whatever is done to it", function()
    local EASES = { "linear", "in_out_quad", "out_bounce", "in_back" }
    local KEYS = { "x", "y", "rotation", "scale_x" }
    local function build(target, seed, depth)
      math.randomseed(seed)
      local whole = sequence({ loops = math.random(3), yoyo = math.random(2) == 1 })
      for index = 1, 5 do
        local how, key = math.random(2) == 1 and "append" or "join", KEYS[depth * 2 + math.random(2)]
        local options = { ease = EASES[math.random(4)], loops = math.random(2), yoyo = math.random(2) == 1 }
        if depth > 0 and index == 3 then
          whole[how](whole, build(target, seed + 1000, depth - 1))
        else
          whole[how](whole, target, math.random(0, 9) / 37, { [key] = math.random(100) }, options)
        end
      end
      return whole
    end
    for seed = 1, 30 do
      local moved, plain = neap.scene.spawn({}), { x = 0, y = 0, rotation = 0, scale_x = 1 }
      local first, second = build(moved, seed, 1), build(plain, seed, 1)
      while first.active do
        local action, time = math.random(60), math.random() * first.duration
        for _, whole in ipairs({ first, second }) do
          if action == 1 then whole:reverse() end
          if action == 2 then whole:seek(time) end
        end
        step()
        for key, value in pairs(plain) do
          assert.near(value, moved[key], 1e-6)
        end
      end
      assert.is_false(second.active)
    end
  end)

  it("refuses steps that it cannot take", function()
    local whole = sequence():wait(1)
    assert.has_error(
      function() whole:append(node, 1, { x = 1 }, { loops = math.huge }) end,
      "Sequence:append: a step cannot last for ever; let the whole sequence loop"
    )
    assert.has_error(function() whole:join(whole) end, "Sequence:join: a sequence cannot hold itself")
    assert.error_matches(function() whole:append(node) end, "a step needs 'seconds' and 'values' after its target")
    assert.error_matches(function() whole:append(neap.tween.to(node, 1, {})) end, "a tween has already started")
    assert.error_matches(function() whole:append(node, 1, {}, { by_speed = true }) end, "has no option 'by_speed'")
    assert.has_error(function()
      local inner = sequence()
      for _ = 1, 100 do
        inner = sequence():append(inner)
      end
    end, "Sequence:append: sequences nest at most 100 deep, and those that loop 10")
    step()
    assert.has_error(function() whole:wait(1) end, "Sequence:wait: the sequence has started, and takes no more steps")
    local endless = sequence({ loops = math.huge }):call(note("call"))
    assert.has_error(step, "a tween that loops for ever needs a length of 0.0001 seconds or more, not 0")
    assert.are.same({ false, {} }, { endless.active, log })
  end)
end)
