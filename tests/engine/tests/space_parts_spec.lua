local kit = require("space_kit")

local spawn, step, near, refuses = neap.scene.spawn, neap.test.step, kit.near, kit.refuses
local QUARTER, HALF_ROOT = math.pi / 2, math.sqrt(0.5)

describe("a camera3d", function()
  local width, height = neap.screen.size()

  it("maps between the world and the screen", function()
    local camera = spawn({ x = 5, yaw = QUARTER, scale = 3, camera3d = { fov = QUARTER } }).camera3d
    near({ width / 2, height / 2, 5 }, camera:to_screen(0, 0, 0))
    near({ (width + height) / 2, height / 4, 4 }, camera:to_screen(1, 2, -4))
    near({ 1, 2, -4 }, camera:to_world((width + height) / 2, height / 4, 4))
    near({ 5, 0, 0, -HALF_ROOT, HALF_ROOT, 0 }, camera:ray(width / 2, 0))
    assert.is_nil(camera:to_screen(6, 0, 0))
  end)

  it("has parallel rays if it is orthographic, also in a viewport or a target", function()
    local camera = spawn({ camera3d = { height = 10, viewport = { 0.5, 0.5, 0.5, 0.5 } } }).camera3d
    near({ 0, -5, 0, 0, 0, -1 }, camera:ray(width * 0.75, height))
    camera.target = neap.assets.target("map", 200, 100)
    near({ 200, 0, 70 }, camera:to_screen(10, 5, -70))
  end)

  it("follows a node and looks at it, until that is gone", function()
    local hero = spawn({ x = 1 })
    local node = spawn({ camera3d = { follow = hero, look_at = hero, offset = { 0, 3, 4 }, smoothing = 1 } })
    step()
    near({ 1, 3, 4 }, node:world_position3d())
    near({ 0, -0.6, -0.8 }, node:forward())
    hero.z = 10
    step(60)
    near({ 14 - 10 / math.exp(1) }, node.z)
    hero:destroy()
    step()
    assert.same({}, { node.camera3d.follow, node.camera3d.look_at })
  end)

  for name, case in pairs({
    ["a move"] = { { z = 0 }, { z = -4 }, { 0, 0, -2 } },
    ["a turn that wraps round"] = { { yaw = 3 }, { yaw = -3 }, { 0, 0, -1 }, 1 },
    ["a turn over the top"] = { { pitch = 1 }, { pitch = 1, yaw = math.pi, rotation = math.pi }, { 0, -1, 0 }, 1 },
  }) do
    it("follows a node half way through a fixed step, in " .. name, function()
      local mover = spawn(case[1], { interpolate = true })
      local node = spawn({ camera3d = { follow = spawn({ parent = mover, z = case[4] }) } })
      neap.manager("Mover").fixed_update = function()
        for key, value in pairs(case[2]) do
          mover[key] = value
        end
      end
      neap.time.scale = 0.5
      step(3)
      near(case[3], node:world_position3d())
      for key, value in pairs(case[2]) do
        assert.equal(value, mover[key])
      end
    end)
  end

  it("shakes its own picture, beside a 2D camera, until it is taken away", function()
    local node = spawn({ camera = {}, camera3d = {} })
    local shake = node.camera3d:shake(20, 1)
    step()
    assert.are_not.equal(width / 2, (node.camera3d:to_screen(0, 0, -1)))
    near({ width / 2, height / 2 }, node.camera:to_screen(0, 0))
    node.camera = nil
    assert.is_true(shake.active)
    node.camera3d = nil
    assert.is_false(shake.active)
    step()
  end)

  it("refuses settings that give no view, and keeps its own", function()
    local camera = spawn({ camera3d = {} }).camera3d
    refuses("'near' must be below its 'far', but they are 2000 and 1000", function() camera.near = 2000 end)
    refuses("'fov' must be a number from 0.001 to 3.14", function() camera.fov = 60 end)
    refuses("'viewport' is in fractions", function() camera.viewport = { 0, 0, 2, 1 } end)
    assert.same({ 0.1, math.pi / 3 }, { camera.near, camera.fov })
  end)
end)

describe("the parts in 3D", function()
  it("can be read, tweened and taken away", function()
    local node = spawn({ light = { kind = "spot" }, environment = {}, billboard = { image = "assets/bar.png" } })
    local light = node.light
    neap.tween.to(node, 1, { light = { intensity = 3, color = "#000000" }, environment = { ambient = 0.5 } })
    neap.tween.to(node.billboard, 1, { size = 2 })
    step(30)
    near({ 2, 0.5, 0.4, 1.5 }, light.intensity, light.color[1], node.environment.ambient, node.billboard.size)
    node.light, node.environment, node.billboard = nil, nil, nil
    step()
    assert.same({}, { node.light, node.environment, node.billboard })
    refuses("the light has been taken off its node", function() return light.range end)
  end)

  it("let tweens reach into the sky and the fog, where the newest wins", function()
    local node = spawn({ environment = { sky = { top = "#ffffff" }, fog = {} } })
    local older = neap.tween.to(node.environment, 1, { fog = { far = 500 } })
    local newer = neap.tween.to(node, 1, { environment = { sky = { top = "#000000" }, fog = { near = 10, far = 20 } } })
    step(30)
    near({ 0.5, 5, 60 }, node.environment.sky.top[1], node.environment.fog.near, node.environment.fog.far)
    node.environment.fog = nil
    step()
    assert.same({ false, true }, { older.active, newer.active })
    assert.is_nil(node.environment.fog)
    node.environment = nil
    assert.is_false(newer.active)
  end)

  for text, spec in pairs({
    ["only a directional light can have 'shadows'"] = { light = { kind = "point", shadows = true } },
    ["did you mean 'spot'"] = { light = { kind = "spots" } },
    ["the fog's 'near' must be below its 'far'"] = { environment = { fog = { near = 200 } } },
    ["a billboard needs an 'image'"] = { billboard = {} },
    ["sphere takes a 'radius', and no 'width'"] = { particles3d = { shape = { kind = "sphere", width = 1 } } },
    ["rect takes a 'width' and a 'depth'"] = { particles3d = { shape = { kind = "rect" } } },
    ["'direction' cannot be { 0, 0, 0 }"] = { particles3d = { direction = { 0, 0, 0 } } },
    ["must have 3 items, not 2"] = { particles3d = { gravity = { 0, 1 } } },
  }) do
    it("say: " .. text, function()
      refuses(text, function() spawn(spec) end)
      assert.equal(0, neap.scene.count())
    end)
  end
end)

describe("particles3d", function()
  it("run and finish apart from a node's 2D particles", function()
    local node = spawn({ particles = { rate = 60 }, particles3d = { burst = 7, life = 0.05, destroys = true } })
    local playing = node.particles3d:emit(3)
    step(2)
    assert.same({ 2, 10 }, { node.particles.count, node.particles3d.count })
    step()
    assert.same({ false, false }, { node.alive, playing.active })
    assert.is_nil(spawn({}).particles3d)
    step()
  end)

  it("take another kind of shape in overrides", function()
    local prefab = { particles3d = { shape = { kind = "sphere", radius = 1 } } }
    local box = { kind = "box", width = 1, depth = 2 }
    assert.same(box, spawn(prefab, { particles3d = { shape = box } }).particles3d.shape)
  end)
end)

it("a line in 3D can only be drawn from a hook", function()
  refuses("line3d can only be called from a 'draw' hook", function() neap.draw.line3d(0, 0, 0, 1, 1, 1) end)
end)
