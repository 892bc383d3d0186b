local spawn, step = neap.scene.spawn, neap.test.step

-- Its body goes 1 along z in the second of "walk", and 2 up in the two seconds of "hop". In the half second of "wave"
-- its hand swings from (1.25, 1) to (0.25, 2), and in the second of "grin" the morph target "smile" goes from 0 to 1.
local ROBOT = "assets/robot.gltf"

local function robot(animation, spec)
  local node = spawn({ model = { source = ROBOT, animation = animation } }, spec)
  return node, node.model.animation
end

local function assert_at(node, bone, ...)
  local found = { node.model:bone_position(bone) }
  for axis, expected in ipairs({ ... }) do
    assert.near(expected, found[axis], 1e-5)
  end
end

local function assert_raises(text, action)
  local ok, message = pcall(action)
  assert.is_false(ok)
  assert.matches(text, message, 1, true)
end

describe("a model's asset", function()
  it("has its counts, names, durations and bounds", function()
    local asset = neap.assets.load(ROBOT)
    assert.same({ "model", 16, 24, 2 }, { asset.kind, asset.vertex_count, asset.triangle_count, asset.joint_count })
    assert.same({ "body", "shoulder", "hand", "arm" }, asset.bones)
    assert.same({ "smile" }, asset.morphs)
    assert.same({ index = 3, duration = 0.5 }, asset.clips.wave)
    assert.same({ -0.25, 0, -0.25, 1.5, 1.5, 0.5 }, asset.bounds)
    assert.is_nil(neap.assets.load("assets/coin.png").bounds)
  end)

  it("gives a joint the name that it shares with a mesh", function()
    neap.fs.write("user/twins.gltf", (neap.fs.read(ROBOT):gsub('"body"', '"hand"')))
    assert_at(spawn({ model = "user/twins.gltf" }), "hand", 1.25, 1, 0)
  end)

  it("is made from numbers, once for equal ones", function()
    local spec = { positions = { 0, 0, 0, 2, 0, 0, 0, 1, 0, 2, 1, -3 }, indices = { 1, 2, 3, 2, 4, 3 }, smooth = true }
    local mesh = neap.assets.mesh(spec)
    assert.same({ 4, 2, { 0, 0, -3, 2, 1, 3 } }, { mesh.vertex_count, mesh.triangle_count, mesh.bounds })
    assert.equal(mesh, neap.assets.mesh(spec))
    assert.equal(mesh, spawn({ model = mesh }).model.source)
    spec.indices = { 1, 2, 3 }
    assert.equal(1, neap.assets.mesh(spec).triangle_count)
    assert.equal(2, mesh.triangle_count)
  end)

  it("is freed when it has no name and nothing has its handle, and can be made again", function()
    local function make(height, name)
      return neap.assets.mesh({ name = name, positions = { 0, 0, 0, 1, 0, 0, 0, height, 0 } })
    end
    local kept, shown = make(1), spawn({ model = make(2) })
    -- Games are not told the path by which the host knows it.
    local function key(mesh) return rawget(mesh, 3) end
    local paths = { key(kept), key(shown.model.source), make(3, "named").path, key(make(4)) }
    collectgarbage()
    neap.test.step(2)
    for index, is_loaded in ipairs({ true, true, true, false }) do
      assert.equal(is_loaded, neap.assets.info(paths[index]).loaded)
    end
    assert_raises("it was freed when no script had its handle", function() spawn({ model = paths[4] }) end)
    assert.same({ 1, 2, 4 }, { kept.bounds[5], shown.model.source.bounds[5], make(4).bounds[5] })
  end)

  it("is reached only by its handle if it has no name, so that no script sees the collector", function()
    local mesh = neap.assets.mesh({ positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 } })
    assert.same({ "mesh:" }, { mesh.path, neap.assets.info(mesh.path) })
    assert_raises("mesh:", function() spawn({ model = mesh.path }) end)
    assert.equal(mesh, neap.assets.retain(mesh))
    assert.equal(1, neap.assets.info(mesh).count)
    neap.assets.release(mesh)
    assert.equal(0, neap.assets.info(mesh).count)
  end)

  it("is replaced by a mesh of its name, unless that is wrong", function()
    local mesh = neap.assets.mesh({ name = "ground", positions = {} })
    assert.same({ "mesh:ground", 0 }, { mesh.path, mesh.triangle_count })
    assert.equal(mesh, neap.assets.mesh({ name = "ground", positions = { 0, 0, 0, 1, 0, 0, 0, 5, 0 } }))
    for text, spec in pairs({
      ["'positions' has 2 numbers, and a vertex takes three"] = { positions = { 1, 2 } },
      ["the mesh has 1 corners"] = { positions = { 1, 2, 3 } },
      ["'indices[2]' must be from 1 to 1, not 0"] = { positions = { 1, 2, 3 }, indices = { 1, 0, 1 } },
      ["'uvs' has 1 numbers, and 1 vertices take 2"] = { positions = { 1, 2, 3 }, uvs = { 0 } },
      ["'positions[3]' is too large"] = { positions = { 1, 2, 1e300 } },
      ["has no option 'normal'; did you mean 'normals'?"] = { positions = {}, normal = {} },
    }) do
      spec.name = "ground"
      assert_raises(text, function() neap.assets.mesh(spec) end)
    end
    assert.equal(5, mesh.bounds[5])
  end)
end)

describe("a model", function()
  it("reads back its fields, and has a source or a shape", function()
    local node = spawn({ model = { shape = "box", size = { 1, 2, 3 }, color = "#ff0000", image = "assets/coin.png" } })
    local model = node.model
    assert.same({ "box", { 1, 2, 3 }, { 1, 0, 0, 1 }, true }, { model.shape, model.size, model.color, model.shadows })
    assert.equal(neap.assets.load("assets/coin.png"), model.image)
    model.source = ROBOT
    assert.same({ ROBOT }, { model.source.path, model.shape })
    model.shape = "capsule"
    assert.same({ "capsule" }, { model.shape, model.source })
    node.model = nil
    assert.is_nil(node.model)
    assert_raises("the model has been taken off its node", function() return model.shape end)
  end)

  it("refuses mistakes, and stays as it was", function()
    local node = robot("walk")
    for text, spec in pairs({
      ["a model needs either 'source' or 'shape'"] = { shape = "box", source = ROBOT },
      ["did you mean 'sphere'?"] = { shape = "shpere" },
      ["'assets/coin.png' "] = { source = "assets/coin.png" },
      ["'assets/robot.gltf' has no clip 'wlak'; did you mean 'walk'?"] = { source = ROBOT, animation = "wlak" },
      ["a shape has no clip 'walk'"] = { shape = "box", animation = "walk" },
      ["has no bone 'hnad'; did you mean 'hand'?"] = { source = ROBOT, mounts = { grip = "hnad" } },
      ["has no morph target 'smiles'"] = { source = ROBOT, morphs = { smiles = 1 } },
      ["must be a number from 0 to 1"] = { shape = "box", roughness = 2 },
    }) do
      assert_raises(text, function() node.model = spec end)
    end
    step(30)
    assert_at(node, "body", 0, 0, 0.5)
  end)

  it("merges overrides with the short forms, and lets them change the kind", function()
    local tinted = spawn({ model = ROBOT }, { model = { color = "#00ff00" } }).model
    assert.same({ ROBOT, { 0, 1, 0, 1 } }, { tinted.source.path, tinted.color })
    local swapped = spawn({ model = { shape = "box", shadows = false } }, { model = ROBOT }).model
    assert.same({ ROBOT, false }, { swapped.source.path, swapped.shadows })
    local _, animation = robot({ clip = "walk", speed = 2 }, { model = { animation = "hop" } })
    assert.same({ "hop", 2 }, { animation.clip, animation.speed })
  end)

  it("is tweened, and its tweens end with it", function()
    local node = spawn({ model = { source = ROBOT, roughness = 0, emissive = "#000000" } })
    neap.tween.to(node.model, 1, { roughness = 1, size = 3, emissive = "#ff0000" })
    local morph = neap.tween.to(node.model.morphs, 1, { smile = 1 })
    step(30)
    assert.near(0.5, node.model.roughness, 1e-6)
    assert.near(0.5, node.model.emissive[1], 1e-6)
    assert.near(0.5, node.model.morphs.smile, 1e-6)
    assert_at(node, "hand", 2.5, 2, 0)
    node.model = nil
    assert.is_false(morph.active)
  end)

  it("is tweened from fields that are unset, and from one size to three", function()
    local model = spawn({ model = { shape = "capsule" } }).model
    neap.tween.to(model, 1, { emissive = "#ff0000", metallic = 1, roughness = 0, size = { 3, 4, 1 } })
    step(30)
    local found = { model.emissive[1], model.metallic, model.roughness, unpack(model.size) }
    for index, expected in ipairs({ 0.5, 0.5, 0.4, 2, 3, 1 }) do
      assert.near(expected, found[index], 1e-9)
    end
  end)

  it("stops at a size of 0 when a tween overshoots", function()
    local one, three = spawn({ model = { shape = "box" } }).model, spawn({ model = { shape = "box" } }).model
    neap.tween.to(one, 1, { size = 0 }, { ease = "out_back" })
    neap.tween.to(three, 1, { size = { 0, 0, 1 } }, { ease = "out_back" })
    step(40)
    assert.same({ 0, { 0, 0, 1 } }, { one.size, three.size })
  end)

  it("shares no list with its spec, and leaves nothing to a later node", function()
    local spec = { source = ROBOT, size = { 1, 2, 3 }, color = { 1, 0, 0 }, unlit = true, shadows = false }
    local first = spawn({ model = spec })
    spec.size[1], spec.color[1] = 9, 0
    assert.same({ { 1, 2, 3 }, { 1, 0, 0, 1 } }, { first.model.size, first.model.color })
    first:destroy()
    step()
    local second = spawn({})
    assert.is_nil(second.model)
    second.model = { shape = "box" }
    local model = second.model
    assert.same({ 1, { 1, 1, 1, 1 }, true }, { model.size, model.color, model.shadows, model.unlit, model.source })
  end)

  it("keeps its other fields when one is refused", function()
    local model = spawn({ model = { source = ROBOT, mounts = { grip = "hand" } } }).model
    assert_raises("needs either 'source' or 'shape'", function() model.source = nil end)
    assert_raises("was not found", function() model.source = "assets/none.glb" end)
    assert_raises("must be of the kind image", function() model.image = model.source end)
    assert_raises("has no bone 'foot'", function() model.mounts = { grip = "foot" } end)
    model.shape = nil
    assert.same({ ROBOT, { grip = "hand" } }, { model.source.path, model.mounts, model.image })
  end)

  it("takes hardly more script memory than a sprite", function()
    local function bytes_each(spec)
      spawn(spec)
      collectgarbage()
      local before = collectgarbage("count")
      for _ = 1, 4000 do
        spawn(spec)
      end
      collectgarbage()
      return (collectgarbage("count") - before) * 1024 / 4000
    end
    local model = bytes_each({ model = { shape = "box", color = "#ff0000", size = 2 } })
    assert.is_true(model < bytes_each({ sprite = { image = "assets/coin.png" } }) + 100, model .. " bytes")
  end)

  it("holds its asset until it goes", function()
    local node = robot("walk")
    step()
    assert.equal(1, neap.assets.info(ROBOT).count)
    node:destroy()
    step()
    assert.equal(0, neap.assets.info(ROBOT).count)
  end)

  it("starts each life in a pool afresh", function()
    local pool = neap.pool.new({ prefab = { model = { source = ROBOT, animation = "walk" } }, preload = 1 })
    local first = pool:spawn()
    first.model.morphs.smile = 1
    step(20)
    first:destroy()
    step()
    local second = pool:spawn()
    assert.same({ 0, 0 }, { second.model.animation.time, second.model.morphs.smile })
    assert_at(second, "body", 0, 0, 0)
  end)
end)

describe("a model's animation", function()
  for direction, times in pairs({
    forward = { 0.75, 0.5, 0.25, 1 },
    reverse = { 0.25, 0.5, 0.75, 0 },
    pingpong = { 0.75, 0.5, 0.25, 1 },
    pingpong_reverse = { 0.25, 0.5, 0.75, 0 },
  }) do
    it("plays " .. direction, function()
      local node, animation = robot({ clip = "walk", direction = direction, loops = 3, speed = 3 })
      for _, time in ipairs(times) do
        step(15)
        assert_at(node, "body", 0, 0, time)
      end
      assert.is_nil(animation.playing)
    end)
  end

  it("turns round at the end of a ping-pong's leg, and on the spot for a new direction", function()
    local node, animation = robot({ clip = "walk", direction = "pingpong" })
    step(75)
    assert_at(node, "body", 0, 0, 0.75)
    animation.direction = "forward"
    step(6)
    assert_at(node, "body", 0, 0, 0.85)
  end)

  it("finishes on its last frame, tells the game in order, and stays", function()
    local node, animation = robot()
    local heard = {}
    node:on("animation_finished", function(clip) table.insert(heard, clip) end)
    local handle = animation:play("wave", { loops = 1, on_complete = function() table.insert(heard, "complete") end })
    neap.task.run(function() table.insert(heard, (neap.task.await(handle))) end)
    step(29)
    assert.same({}, heard)
    step()
    assert.same({ "complete", "wave", true }, heard)
    step(10)
    assert_at(node, "hand", 0.25, 2, 0)
  end)

  it("goes on if the clip is set again, and is cancelled by another or with its node", function()
    local node, animation = robot("walk")
    local first = animation.playing
    step(30)
    animation.clip = "walk"
    assert.equal(first, animation:play("walk"))
    assert.near(0.5, animation.time, 1e-9)
    local second = animation:play("walk", { restart = true })
    assert.same({ false, 0 }, { first.active, animation.time })
    node:destroy()
    assert.is_false(second.active)
    step()
  end)

  for direction, expected in pairs({
    forward = "a b c z a b c z",
    reverse = "z c b a z c b a",
    pingpong = "a b c z c b a",
  }) do
    for _, speed in ipairs({ 1, 200 }) do
      it(("announces each marker once, %s at a speed of %d"):format(direction, speed), function()
        local markers = { wave = { z = 9, c = 0.3, b = 0.1, a = 0 } }
        local node = robot({ clip = "wave", markers = markers, direction = direction, loops = 2, speed = speed })
        local heard = {}
        node:on("animation_marker", function(marker) table.insert(heard, marker) end)
        step(70)
        assert.equal(expected, table.concat(heard, " "))
      end)
    end
  end

  it("announces a marker in its frame, and none after a listener has ended the clip", function()
    local node = robot({ clip = "wave", loops = 1, markers = { wave = { a = 0.5, b = 0.5 } } })
    local heard = {}
    node:on("animation_finished", function() table.insert(heard, "finished") end)
    node:on("animation_marker", function(...)
      table.insert(heard, table.concat({ ... }, " "))
      node:destroy()
    end)
    step(29)
    assert.same({}, heard)
    step(2)
    assert.same({ "a wave" }, heard)
    assert_raises("has no clip 'run'", function() robot({ markers = { run = {} } }) end)
  end)

  it("destroys its node", function()
    local node = robot({ clip = "wave", loops = 2, destroys = true })
    step(59)
    assert.is_true(node.alive)
    step()
    assert.is_false(node.alive)
  end)

  it("runs on its node's clock, and holds while it or its handle is paused", function()
    local node, animation = robot("hop", { time_scale = 2 })
    step(15)
    node.paused = true
    step(15)
    node.paused = false
    animation.playing:pause()
    step(15)
    assert_at(node, "body", 0, 0.5, 0)
    animation.time = 1.5
    assert_at(node, "body", 0, 1.5, 0)
  end)

  it("stays at its very end when it is moved there by hand", function()
    local node, animation = robot({ clip = "hop", speed = 0 })
    neap.tween.to(animation, 0.5, { time = 2 })
    step(40)
    assert_at(node, "body", 0, 2, 0)
  end)

  it("cross-fades while both clips go on", function()
    local node, animation = robot("walk")
    animation:play("hop", { fade = 1 })
    step(15)
    assert_at(node, "body", 0, 0.25 * 0.25, 0.25 * 0.75)
    step(45)
    assert_at(node, "body", 0, 1, 0)
  end)

  it("does not jump when a fade is interrupted, and fades to rest", function()
    local node, animation = robot({ clip = "walk", fade = 1 })
    animation.clip = "hop"
    step(30)
    animation.clip = nil
    assert_at(node, "body", 0, 0.25, 0.25)
    step(30)
    assert_at(node, "body", 0, 0.5, 0)
    step(30)
    assert_at(node, "body", 0, 0, 0)
  end)

  it("survives a change of clip in every frame", function()
    local node, animation = robot({ fade = 10 })
    for frame = 1, 40 do
      animation.clip = frame % 2 == 0 and "walk" or "hop"
      step()
    end
    animation:play("wave", { fade = 0 })
    assert_at(node, "hand", 1.25, 1, 0)
  end)

  it("moves morph weights, but for those that the game has set", function()
    local node = robot("grin")
    step(15)
    assert.near(0.25, node.model.morphs.smile, 1e-6)
    node.model.morphs.smile = -1
    step(15)
    assert.equal(-1, node.model.morphs.smile)
    node.model.morphs.smile = nil
    assert.near(0.5, node.model.morphs.smile, 1e-6)
  end)

  it("keeps a mounted child on its bone, from the frame in which it is spawned", function()
    local node
    neap.manager("Spawner").update = function()
      node = node
        or spawn({
          x = 10,
          model = { source = ROBOT, size = 2, animation = "wave", mounts = { grip = "hand" } },
          children = { { mount = "grip", scale_x = 3 } },
        })
    end
    step()
    local grip = node:child("grip")
    assert.same({ 2.5, 2, 0 }, { grip.x, grip.y, grip.rotation })
    step(15)
    assert.near(0.5 + math.sqrt(2), grip.x, 1e-5)
    assert.near(math.pi / 4, grip.rotation, 1e-5)
    assert.equal(3, grip.scale_x)
    assert_at(node, "hand", 10 + grip.x, grip.y, 0)
    grip:destroy()
    step()
  end)
end)
