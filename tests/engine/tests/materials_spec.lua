local spawn, step = neap.scene.spawn, neap.test.step
-- 16 by 8 pixels: red on the left, green on the right.
local IMAGE, TINT = "assets/halves.png", "assets/tint.wgsl"

local function color_at(x, y)
  local red, green, blue = neap.test.pixel(x, y)
  return ("#%02x%02x%02x"):format(red * 255 + 0.5, green * 255 + 0.5, blue * 255 + 0.5)
end

local function square(material, x)
  return { x = x or 50, y = 50, shape = { kind = "rect", width = 20, height = 20 }, material = material }
end

local function refuses(text, action) assert.error_matches(action, text, 1, true) end

describe("a material", function()
  it("has values of its own on each node", function()
    local prefab = square({ shader = TINT, uniforms = { tint = "#ff0000" } })
    local first = spawn(prefab)
    spawn(prefab, { x = 100, material = { uniforms = { tint = { 0, 1, 0 } } } })
    assert.are.same({ "#ff0000", "#00ff00" }, { color_at(50, 50), color_at(100, 50) })
    first.material.uniforms.tint = "#0000ff"
    assert.are.same({ "#0000ff", "#00ff00" }, { color_at(50, 50), color_at(100, 50) })
    first.material = nil
    assert.are.same({ "#ffffff" }, { color_at(50, 50), first.material })
  end)

  it("reads back its values and its shader's defaults, which nil restores", function()
    local material = spawn(square({ shader = TINT, uniforms = { weights = { 1, 2, 0.3 }, gain = 7 } })).material
    local uniforms, listed = material.uniforms, {}
    uniforms.gain, uniforms.is_masked = nil, true
    for name, value in pairs(uniforms) do
      listed[name] = value
    end
    local expected = { tint = { 1, 1, 1, 1 }, shift = { 0, 0 }, gain = 0.1, is_masked = true, weights = { 1, 2, 0.3 } }
    assert.are.same(expected, listed)
    material.uniforms = { gain = 2 }
    assert.are.same(
      { 2, false, TINT, "shader" },
      { uniforms.gain, uniforms.is_masked, material.shader.path, material.shader.kind }
    )
  end)

  it("takes images as textures", function()
    local material =
      spawn(square({ shader = TINT, uniforms = { is_masked = true }, textures = { mask = IMAGE } })).material
    assert.are.same(
      { "#ff0000", "#00ff00", IMAGE },
      { color_at(44, 50), color_at(55, 50), material.textures.mask.path }
    )
    material.textures.mask = nil
    assert.are.same({ "#000000" }, { color_at(44, 50), material.textures.mask })
  end)

  it("keeps its values when only the shader is set", function()
    local material = spawn(square({ shader = "grayscale", uniforms = { amount = 0.4 } })).material
    material.shader = "flash"
    material.uniforms.color = "#000000"
    assert.are.equal("#999999", color_at(50, 50))
  end)

  it("can be tweened, on its node's clock and for as long as that lives", function()
    local node = spawn(square({ shader = "flash" }))
    local tween = neap.tween.to(node, 1, { material = { uniforms = { amount = 1, color = "#ff0000" } } })
    step(30)
    assert.near(0.5, node.material.uniforms.amount, 1e-9)
    assert.are.equal("#ffbfbf", color_at(50, 50))
    node:destroy()
    assert.is_false(tween.active)

    node = spawn(square({ shader = "flash" }))
    node.time_scale = 0.5
    tween = neap.tween.to(node.material.uniforms, 1, { amount = 1 })
    step(30)
    assert.near(0.25, node.material.uniforms.amount, 1e-9)
    node:destroy()
    assert.is_false(tween.active)
  end)

  it("covers what components draw, and descendants if it is told to", function()
    local Mark = neap.component("Mark")
    function Mark:draw() neap.draw.rect(-10, 40, 20, 20) end
    local red, green =
      { shader = TINT, uniforms = { tint = "#ff0000" } }, { shader = TINT, uniforms = { tint = "#00ff00" } }
    local top =
      spawn({ x = 10, material = red, components = { Mark }, children = { square(nil, 40), square(green, 90) } })
    local function colors() return { color_at(10, 50), color_at(50, 50), color_at(100, 50) } end
    step(1)
    assert.are.same({ "#ff0000", "#ffffff", "#00ff00" }, colors())
    top.material.subtree = true
    assert.are.same({ "#ff0000", "#ff0000", "#00ff00" }, colors())
    top:children()[1].parent = nil
    assert.are.equal("#ffffff", color_at(40, 50))
  end)

  it("covers particles", function()
    local particles = { burst = 5, life = 9, speed = 0, size = 20 }
    spawn({ x = 50, y = 50, particles = particles, material = { shader = TINT, uniforms = { tint = "#00ff00" } } })
    step(2)
    assert.are.equal("#00ff00", color_at(50, 50))
  end)

  it("covers a map's layers, unless it is told not to", function()
    local map = spawn({ tilemap = { map = "assets/level.tmx" } })
    local plain = color_at(8, 72)
    map.material = { shader = "flash", uniforms = { amount = 1, color = "#123456" } }
    assert.are.equal("#123456", color_at(8, 72))
    map.material.subtree = false
    assert.are.equal(plain, color_at(8, 72))
  end)

  it("starts afresh in each life of a pooled node", function()
    local pool = neap.pool.new({ prefab = square({ shader = "flash" }), limit = 1 })
    local first = pool:spawn()
    local uniforms = first.material.uniforms
    uniforms.amount = 1
    first:destroy()
    assert.are.equal(0, pool:spawn().material.uniforms.amount)
    refuses("the node has been destroyed, so its material cannot be used", function() uniforms.amount = 1 end)
  end)

  it("refuses what its shader does not take, and stays as it was", function()
    local node = spawn(square({ shader = TINT, uniforms = { gain = 3 } }))
    local uniforms = node.material.uniforms
    refuses(
      "the shader 'assets/tint.wgsl' has no uniform 'gian'; did you mean 'gain'?",
      function() return uniforms.gian end
    )
    refuses("has 'mask' as a texture, which is set in 'textures'", function() uniforms.mask = IMAGE end)
    refuses("has no texture 'musk'; did you mean 'mask'?", function() node.material.textures.musk = IMAGE end)
    refuses("the uniform 'gain' must be a finite number, not NaN", function() uniforms.gain = 0 / 0 end)
    refuses("the uniform 'is_masked' must be a boolean, not 1", function() uniforms.is_masked = 1 end)
    refuses("'weights' must be a list of 3 finite numbers, not", function() uniforms.weights = "#ffffff" end)
    refuses(
      "'tint' must be a list of 4 finite numbers or a colour",
      function() node.material.uniforms = { tint = 1 } end
    )
    refuses(
      "there is no stock shader 'falsh'; did you mean 'flash'?",
      function() node.material = { shader = "falsh" } end
    )
    refuses("is an image, not a shader", function() node.material.shader = "assets/bar.png" end)
    refuses("a material needs a 'shader'", function() spawn({ material = {} }) end)
    assert.are.equal(3, uniforms.gain)
  end)

  it("names the line of a mistake in its shader", function()
    neap.fs.write("user/bad.wgsl", "fn fragment(pixel: Pixel) -> vec4f {\n  return pixel.colour;\n}")
    refuses(
      "user/bad.wgsl:2: invalid field accessor `colour`",
      function() spawn(square({ shader = "user/bad.wgsl" })) end
    )
  end)
end)

describe("a post effect", function()
  it("redraws the scene for as long as its node lives, but not what managers draw", function()
    neap.manager("Hud").draw = function() neap.draw.rect(0, 0, 10, 10) end
    spawn(square())
    local node = spawn({ post_effect = { shader = TINT, uniforms = { tint = "#ff0000" } } })
    step(1)
    assert.are.same({ "#ff0000", "#ffffff" }, { color_at(50, 50), color_at(5, 5) })
    node.post_effect.uniforms.tint = "#00ff00"
    assert.are.equal("#00ff00", color_at(50, 50))
    node:destroy()
    assert.are.equal("#ffffff", color_at(50, 50))
  end)

  it("is limited in number", function()
    for _ = 1, 256 do
      spawn({ post_effect = { shader = "flash" } })
    end
    refuses("a game has at most 256 post effects", function() spawn({ post_effect = { shader = "flash" } }) end)
  end)
end)

describe("a render target", function()
  it("is an image that a camera draws, apart from the screen", function()
    local target = neap.assets.target("map", 40, 40)
    spawn(square(nil, 5000))
    local eye = spawn({ x = 5000, y = 50, camera = { target = target, background = "#0000ff" } })
    spawn({ x = 100, y = 100, sprite = { image = "target:map" } })
    assert.are.same({ "#ffffff", "#0000ff", "#000000" }, { color_at(100, 100), color_at(85, 100), color_at(75, 100) })
    assert.are.same({ 20, 20 }, { eye.camera:to_screen(5000, 50) })
    assert.are.same({ 7, 9 }, { neap.screen.to_world(7, 9) })
  end)

  it("is one for each name", function()
    local target = neap.assets.target("map", 40, 40)
    assert.are.equal(target, neap.assets.target("map", 8, 6))
    assert.are.same({ "target:map", "image", 8, 6 }, { target.path, target.kind, target.width, target.height })
  end)

  it("can be drawn by every camera that a game may have", function()
    spawn(square())
    for index = 1, 64 do
      spawn({ x = 50, y = 50, camera = { target = neap.assets.target("eye" .. index, 4, 4) } })
    end
    spawn({ x = 100, y = 100, sprite = { image = "target:eye64" } })
    assert.are.equal("#ffffff", color_at(100, 100))
  end)

  it("has a limited size, and no file can stand for it", function()
    refuses("at most 8192 pixels a side, not 9000x1", function() neap.assets.target("wide", 9000, 1) end)
    refuses("a camera's 'target' must be a render target", function() spawn({ camera = { target = IMAGE } }) end)
  end)
end)
