local spawn, step = neap.scene.spawn, neap.test.step

local function counts_over(particles, steps)
  local counts = {}
  for index = 1, steps do
    step()
    counts[index] = particles.count
  end
  return table.concat(counts, " ")
end

local function count_finishes(node)
  local heard = { count = 0 }
  node:on("particles_finished", function() heard.count = heard.count + 1 end)
  return heard
end

describe("particles", function()
  it("finish at once if their only burst has none", function()
    local node = neap.scene.spawn({ particles = { burst = 0, destroys = true } })
    local idle = neap.scene.spawn({ particles = { destroys = true } })
    neap.test.step()
    assert.are.same({ false, true }, { node.alive, idle.alive })
  end)

  for name, case in pairs({
    ["at a rate, and die"] = { { rate = 120, life = 0.05 }, "2 4 6 6 6 6" },
    ["more slowly than frames"] = { { rate = 20 }, "0 0 1 1 1 2" },
    ["for a duration"] = { { rate = 60, duration = 0.05 }, "1 2 3 3 3 3" },
    ["in a burst"] = { { burst = 7, life = 0.05 }, "7 7 0 0 0 0" },
    ["in bursts"] = { { burst = 2, interval = 1 / 30, duration = 0.1 }, "2 4 4 6 6 6" },
    ["up to their limit"] = { { rate = 180, limit = 7 }, "3 6 7 7 7 7" },
    ["before the start"] = { { rate = 60, prewarm = 0.5 }, "31 32 33 34 35 36" },
  }) do
    it(
      "are born " .. name,
      function() assert.equal(case[2], counts_over(spawn({ particles = case[1] }).particles, 6)) end
    )
  end

  it("run on their node's clock, and stand still while their handle is paused", function()
    local parent = spawn({ time_scale = 2 })
    local particles = spawn({ parent = parent, particles = { rate = 60 } }).particles
    assert.equal("2 4", counts_over(particles, 2))
    parent.paused = true
    assert.equal("4 4", counts_over(particles, 2))
    parent.paused = false
    particles.playing:pause()
    assert.equal("4 4", counts_over(particles, 2))
    particles.playing:resume()
    assert.equal("6 8", counts_over(particles, 2))
  end)

  it("take other settings in flight, and tweens of them", function()
    local particles = spawn({ particles = { rate = 60 } }).particles
    step(2)
    particles.rate = 180
    assert.equal("5 8", counts_over(particles, 2))
    neap.tween.to(particles, 0.5, { rate = 0 }, { ease = "out_back" })
    step(30)
    assert.same({ 0, true }, { particles.rate, particles.emitting })
    local before = particles.count
    particles.burst = 100
    step()
    assert.same({ before + 100, false }, { particles.count, particles.emitting })
  end)

  it("finish once, after the emitter has stopped and the last has died, and can start again", function()
    local node = spawn({ particles = { rate = 60, life = 0.05 } })
    local heard, result = count_finishes(node), nil
    neap.task.run(function() result = neap.task.await(node.particles.playing) end)
    step(10)
    node.particles.emitting = false
    step(2)
    assert.equal(0, heard.count)
    step(5)
    assert.same({ 1, true }, { heard.count, result })
    assert.is_nil(node.particles.playing)
    node.particles.emitting = true
    assert.equal("1 2", counts_over(node.particles, 2))
  end)

  it("wait for emit while they are not emitting", function()
    local node = spawn({ particles = { emitting = false, life = 0.05, destroys = true } })
    step(10)
    assert.equal(node.particles:emit(3), node.particles.playing)
    assert.equal(3, node.particles.count)
    step(3)
    assert.is_false(node.alive)
  end)

  it("end with no event when they are cancelled or taken away", function()
    for _, ending in ipairs({
      function(node) node.particles.playing:cancel() end,
      function(node) node.particles = nil end,
      function(node) node:destroy() end,
    }) do
      local node, why = spawn({ x = 20, y = 20, particles = { burst = 5, life = 0.1 } }), nil
      local heard = count_finishes(node)
      neap.task.run(function() why = select(2, neap.task.await(node.particles.playing)) end)
      step()
      assert.equal(1, (neap.test.pixel(20, 20)))
      ending(node)
      assert.is_true(neap.test.pixel(20, 20) < 0.5)
      step(10)
      assert.same({ 0, "cancelled" }, { heard.count, why })
    end
  end)

  it("send a pooled node back, whose next life starts afresh", function()
    local pool = neap.pool.new({ prefab = { particles = { burst = 4, life = 0.05, destroys = true } }, limit = 1 })
    for _ = 1, 2 do
      local node = pool:spawn()
      assert.equal("4 4", counts_over(node.particles, 2))
      step()
      assert.is_false(node.alive)
    end
  end)

  it("finish oldest first, and a listener may end or restart the others", function()
    local nodes, order = {}, {}
    for index = 1, 4 do
      nodes[index] = spawn({ particles = { burst = 1, life = 0.01 } })
      nodes[index]:on("particles_finished", function() order[#order + 1] = index end)
    end
    nodes[1]:on("particles_finished", function()
      nodes[2]:destroy()
      nodes[3].particles:emit(1)
      error("bad listener")
    end)
    assert.error_matches(step, "bad listener")
    assert.same({ 1, 4 }, order)
    step()
    assert.same({ 1, 4, 3 }, order)
  end)

  it("differ between emitters unless they share a seed, and leave math.random alone", function()
    math.randomseed(5)
    local expected, counts = math.random(), {}
    math.randomseed(5)
    for index, seed in ipairs({ false, false, 7, 7 }) do
      local particles = spawn({ particles = { burst = { 0, 10000 }, seed = seed or nil } }).particles
      step()
      counts[index] = particles.count
    end
    assert.same({ false, true, expected }, { counts[1] == counts[2], counts[3] == counts[4], math.random() })
  end)

  it("name a mistake, and stay as they were", function()
    local particles = spawn({ particles = { life = 2 } }).particles
    for message, change in pairs({
      ["'life' is a range { low, high }, but 3 is above 1"] = { life = { 3, 1 } },
      ["'life' must be a number from 0.001 to 100000 or a list of 2 items or nil, not 0"] = { life = 0 },
      ["'gravity[2]' must be a number from -1000000000 to 1000000000, not NaN"] = { gravity = { 0, 0 / 0 } },
      ["circle takes a 'radius'"] = { shape = { kind = "circle", width = 2 } },
      ["stop 2 of the particles' 'size_over_life' is at 0.5"] = { size_over_life = { { at = 0.9, value = 1 }, 1, 0 } },
      ["have a 'region', but no 'image'"] = { region = { 0, 0, 1, 1 } },
      ["an emitter has no field 'lief'; did you mean 'life'?"] = { lief = 1 },
    }) do
      local name, value = next(change)
      assert.error_matches(function() particles[name] = value end, message, 1, true)
    end
    assert.equal(2, particles.life)
  end)
end)

describe("drawn particles", function()
  local function color_at(x, y)
    local red, green, blue = neap.test.pixel(x, y)
    return ("#%02x%02x%02x"):format(red * 255 + 0.5, green * 255 + 0.5, blue * 255 + 0.5)
  end

  before_each(function() spawn({ shape = { kind = "rect", width = 2000, height = 2000, color = "#000000" } }) end)

  it("stay behind in the world, and follow their node in local space", function()
    local parent = spawn({ x = 40, y = 40 })
    spawn({ parent = parent, particles = { burst = 1, color = "#ff0000" } })
    spawn({ parent = parent, particles = { burst = 1, color = "#00ff00", space = "local" } })
    step()
    parent.x = 100
    assert.same({ "#ff0000", "#00ff00" }, { color_at(40, 40), color_at(100, 40) })
  end)

  it("leave by the node's rotation and scale, and fall by the world's gravity", function()
    local particles = { burst = 1, life = 2, direction = 0, speed = 20, gravity = { 100, 0 }, size = 5 }
    spawn({ x = 40, y = 40, rotation = math.pi / 2, scale_x = 2, scale_y = 2, particles = particles })
    step(60)
    assert.same({ "#ffffff", "#ffffff", "#000000" }, { color_at(90, 80), color_at(93, 80), color_at(96, 80) })
  end)

  for _, burst in ipairs({ 1, 500 }) do
    it(("follow their curves when there are %d"):format(burst), function()
      local colors = { "#ff0000", { at = 0.25, value = "#00ffff" }, { at = 0.75, value = "#00ffff" }, "#0000ff" }
      local particles =
        { burst = burst, size = 40, size_over_life = { 1, 0 }, color = "#ff8000", color_over_life = colors }
      spawn({ x = 50, y = 50, particles = particles })
      step(30)
      assert.same({ "#008000", "#000000" }, { color_at(58, 50), color_at(61, 50) })
    end)
  end

  it("show an image, turned the way that they move", function()
    local particles = { burst = 1, image = "assets/quad.png", filter = "nearest", size = 20, stretch = 3 }
    particles.orient, particles.direction, particles.speed = true, math.pi / 2, 1
    spawn({ x = 50, y = 50, particles = particles })
    step()
    assert.same({ "#ff0000", "#000000" }, { color_at(55, 25), color_at(65, 45) })
  end)

  it("are at their node's depth, with its alpha and visibility", function()
    local node = spawn({ x = 50, y = 50, alpha = 0.5, particles = { burst = 1, size = 40 } })
    spawn({ x = 60, y = 50, shape = { kind = "circle", radius = 4, color = "#0000ff" } })
    step()
    assert.same({ "#808080", "#0000ff" }, { color_at(50, 50), color_at(60, 50) })
    node.visible = false
    assert.equal("#000000", color_at(50, 50))
  end)

  it("reach into the view from outside it", function()
    spawn({ x = -30, y = 50, particles = { burst = 1, size = 10, size_over_life = { 8 } } })
    step()
    assert.equal("#ffffff", color_at(5, 50))
  end)
end)
