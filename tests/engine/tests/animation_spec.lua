local spawn, step = neap.scene.spawn, neap.test.step

---An animation of the six frames of coin.png, each of which lasts one step.
local function coin(spec)
  spec.sheet, spec.frame_size, spec.fps = "assets/coin.png", spec.frame_size or { 24, 24 }, spec.fps or 60
  return spec
end

local function shown(node) return node.sprite.region[1] / 24 + 1 end

local function frames_over(node, steps)
  local frames = {}
  for index = 1, steps do
    frames[index] = shown(node)
    step()
  end
  return table.concat(frames, " ")
end

local function listen(node)
  local heard = {}
  node:on("animation_frame", function(frame, clip) heard[#heard + 1] = (clip or "") .. frame end)
  node:on("animation_finished", function(clip) heard[#heard + 1] = "end " .. (clip or "") end)
  return heard
end

describe("an animation", function()
  it("cuts a grid row by row, past its margin and spacing", function()
    local node = spawn({ animation = coin({ frame_size = { 40, 8 }, margin = 2, spacing = 3, frame = 5 }) })
    assert.same({ 45, 13, 40, 8 }, node.sprite.region)
    step(2)
    assert.same({ 2, 2, 40, 8 }, node.sprite.region)
  end)

  for name, case in pairs({
    forward = { { from = 2, to = 4 }, "2 3 4 2 3 4 2 3" },
    reverse = { { to = 3, direction = "reverse", loops = 2 }, "3 2 1 3 2 1 1 1" },
    pingpong = { { to = 3, direction = "pingpong" }, "1 2 3 2 1 2 3 2" },
    ["pingpong for two ways"] = { { to = 3, direction = "pingpong", loops = 2 }, "1 2 3 2 1 1 1 1" },
    pingpong_reverse = { { from = 4, direction = "pingpong_reverse", loops = 3 }, "6 5 4 5 6 5 4 4" },
    ["pingpong of one frame"] = { { from = 6, direction = "pingpong" }, "6 6 6 6 6 6 6 6" },
    ["listed frames"] = { { frames = { 5, 1, 5 }, durations = { 1 / 60, 3 / 60, 1 } }, "5 1 1 1 5 5 5 5" },
    ["at its own fps"] = { { fps = 20 }, "1 1 1 2 2 2 3 3" },
  }) do
    it(
      "plays " .. name,
      function()
        assert.equal(case[2], frames_over(spawn({ animation = coin({ clips = { a = case[1] }, clip = "a" }) }), 8))
      end
    )
  end

  it("runs on its node's clock, times its speed", function()
    local parent = spawn({ time_scale = 0.5 })
    local node = spawn({ parent = parent, animation = coin({}) })
    assert.equal("1 1 2 2", frames_over(node, 4))
    parent.paused = true
    assert.equal("3 3 3", frames_over(node, 3))
    parent.paused, node.animation.speed = false, 4
    assert.equal("3 5 1", frames_over(node, 3))
    node.animation.playing:pause()
    assert.equal("3 3 3", frames_over(node, 3))
  end)

  it("tells of every frame, also in a long step, and then of its end", function()
    local node = spawn({ animation = coin({ clips = { a = { from = 4 } }, clip = "a", loops = 2, speed = 4 }) })
    local heard = listen(node)
    step(5)
    assert.same({ "a1", "a2", "a3", "a1", "a2", "a3", "end a" }, heard)
    assert.is_nil(node.animation.playing)
  end)

  it("skips whole rounds of a very long step, and keeps its place", function()
    local node = spawn({ time_scale = 1000, animation = coin({ speed = 1000 }) })
    local heard = listen(node)
    step()
    assert.equal(1000000 % 6 + 1, node.animation.frame)
    assert.is_true(#heard <= 25)
  end)

  it("goes on when it is told to play what it plays", function()
    local animation = spawn({ animation = coin({ clips = { a = { loops = 1 } }, clip = "a" }) }).animation
    step(2)
    animation.clip = "a"
    assert.equal(animation.playing, animation:play("a"))
    assert.equal(3, animation.frame)
    animation:play("a", { restart = true })
    assert.equal(1, animation.frame)
    step(9)
    animation.clip = "a"
    assert.equal(6, animation.frame)
    animation:play("a")
    assert.equal(1, animation.frame)
  end)

  it("can be awaited, until it finishes or something ends it", function()
    local node, results = spawn({ animation = coin({ clips = { a = { to = 2, loops = 1 } } }) }), {}
    local function await()
      neap.task.run(function()
        local ok, why = neap.task.await(node.animation:play("a"))
        results[#results + 1] = ok or why
      end)
    end
    for _, ending in ipairs({
      function() step(2) end,
      function() node.animation.clip = nil end,
      function() node:destroy() end,
    }) do
      await()
      ending()
      step()
    end
    assert.same({ true, "cancelled", "cancelled" }, results)
  end)

  it("lets listeners change the clip, take it away and destroy the node", function()
    local nodes = {}
    for index, action in ipairs({
      function(node) node.animation.clip = "a" end,
      function(node) node.animation = nil end,
      function(node) node:destroy() end,
    }) do
      local node = spawn({ animation = coin({ clips = { a = { from = 6 } }, speed = 4 }) })
      node:on("animation_frame", function(frame) return frame == 2 and action(node) end)
      nodes[index] = node
    end
    step(3)
    assert.same({ 6, 2, false }, { shown(nodes[1]), shown(nodes[2]), nodes[3].alive })
  end)

  it("goes on after a listener's error", function()
    local first, second = spawn({ animation = coin({}) }), spawn({ animation = coin({}) })
    first:on("animation_frame", function(frame) assert(frame ~= 2, "bad frame") end)
    assert.error_matches(step, "bad frame")
    assert.same({ 2, 2 }, { shown(first), shown(second) })
  end)

  it("destroys its node at the end, and starts afresh in a pool", function()
    local pool = neap.pool.new({ prefab = { animation = coin({ loops = 1, destroys = true }) }, limit = 1 })
    for _ = 1, 2 do
      local node = pool:spawn()
      assert.equal("1 2 3 4 5", frames_over(node, 5))
      step()
      assert.is_false(node.alive)
    end
  end)

  it("calls on_complete before it destroys another node", function()
    local holder, was_alive = spawn({}), nil
    local options = { loops = 1, destroys = holder, on_complete = function() was_alive = holder.alive end }
    spawn({ parent = holder, animation = coin({}) }).animation:play(nil, options)
    step(6)
    assert.same({ true, false }, { was_alive, holder.alive })
  end)

  it("leaves the sprite's style alone", function()
    local node = spawn({ sprite = { filter = "nearest" }, animation = coin({}) })
    step()
    assert.equal("nearest", node.sprite.filter)
    node.sprite = { flip_x = true }
    assert.same({ 2, true, "assets/coin.png" }, { shown(node), node.sprite.flip_x, node.sprite.image.path })
  end)

  it("names a mistake, and stays as it was", function()
    local animation = spawn({ animation = { sheet = "assets/blob.json", clip = "hop" } }).animation
    assert.has_error(function() animation:play("idel") end, "the animation has no clip 'idel'; did you mean 'idle'?")
    assert.error_matches(function() animation.clip = "idel" end, "no clip 'idel'")
    assert.has_error(function() animation.frame = 5 end, "the animation cannot show frame 5 of a clip that has 4")
    assert.equal("hop", animation.clip)
    for message, spec in pairs({
      ["an animation needs a 'sheet'"] = {},
      ["an animation of the image 'assets/coin.png' needs a 'frame_size'"] = { sheet = "assets/coin.png" },
      ["no frame of 24x25 fits in 'assets/coin.png', which is 144x24"] = coin({ frame_size = { 24, 25 } }),
      ["the clip 'a' has the frame 7, but 'assets/coin.png' has only 6"] = coin({ clips = { a = { to = 7 } } }),
      ["the clip 'a' has no frames"] = coin({ clips = { a = { frames = {} } } }),
      ["the clip 'a' has 6 frames, but 1 durations"] = coin({ clips = { a = { durations = { 1 } } } }),
    }) do
      assert.has_error(function() spawn({ animation = spec }) end, message)
    end
  end)
end)
