describe("neap.assets.load", function()
  local load = neap.assets.load

  it("gives one handle for every spelling of a path", function()
    local image = load("./assets//quad.png")
    assert.equal(image, load("assets/quad.png"))
    assert.same({ "assets/quad.png", "image", 2, 2 }, { image.path, image.kind, image.width, image.height })
  end)

  it("gives other kinds no size", function()
    local fields = {}
    for name, value in pairs(load("assets/tone.wav")) do
      fields[name] = value
    end
    assert.same({ path = "assets/tone.wav", kind = "sound" }, fields)
  end)

  it("gives a strict handle", function()
    local image = load("assets/quad.png")
    assert.has_error(function() return image.widht end, "an asset has no field 'widht'; did you mean 'width'?")
    assert.has_error(function() image.width = 1 end, "'width' of an asset is read-only")
  end)

  it("names the file and the cause when it cannot load", function()
    neap.fs.write("user/cut.png", neap.fs.read("assets/quad.png"):sub(1, 40))
    assert.error_matches(function() load("user/cut.png") end, "^cannot load 'user/cut.png': the image is damaged")
    assert.error_matches(function() load("game.toml") end, "^cannot load 'game.toml': .* one of .*%.png")
    assert.has_error(
      function() load("assets/qaud.png") end,
      "'assets/qaud.png' was not found; did you mean 'assets/quad.png'?"
    )
  end)

  it("gives a handle that works in place of the path, and outlives its owner", function()
    local Owner = neap.manager("Owner")
    local image = neap.managers.get("Owner"):own(load("assets/quad.png"))
    neap.managers.release("Owner")
    assert.equal(Owner, neap.managers.get("Owner"))
    neap.scene.spawn({ x = 20, y = 20, scale_x = 20, scale_y = 20, sprite = { image = image, filter = "nearest" } })
    assert.same({ 1, 0, 0, 1 }, { neap.test.pixel(10, 10) })
  end)

  it("keeps its handle when a mount brings another file", function()
    local image = load("assets/quad.png")
    neap.fs.write("user/mod/quad.png", neap.fs.read("assets/bar.png"))
    neap.fs.mount("user/mod", "assets")
    assert.same({ 3, 1 }, { image.width, image.height })
    assert.equal(image, load("assets/quad.png"))
  end)

  it("keeps the old data, and logs, when the mount's file is broken", function()
    local image = load("assets/quad.png")
    neap.fs.write("user/mod/quad.png", "")
    neap.fs.mount("user/mod", "assets")
    neap.test.step(3)
    assert.equal(2, image.width)
    assert.same({ { level = "error", message = "cannot load 'assets/quad.png': the file is empty" } }, neap.test.log())
  end)
end)

describe("a field that takes an asset", function()
  local IMAGE, FONT, MODEL = "assets/quad.png", "assets/narrow.ttf", "assets/robot.gltf"
  local load, spawn = neap.assets.load, neap.scene.spawn

  it("gives the handle on every part, where a path was set", function()
    local target = neap.assets.target("mirror", 4, 4).path
    for part, paths in pairs({
      sprite = { image = IMAGE },
      animation = { sheet = "assets/blob.json" },
      text = { font = FONT },
      tilemap = { map = "assets/level.tmx" },
      particles = { image = IMAGE },
      particles3d = { image = IMAGE },
      billboard = { image = IMAGE },
      model = { source = MODEL, image = IMAGE },
      material = { shader = "assets/tint.wgsl" },
      camera = { target = target },
      camera3d = { target = target },
    }) do
      local view = spawn({ [part] = paths })[part]
      for field, path in pairs(paths) do
        assert.equal(load(path), view[field], part)
      end
    end
  end)

  it("gives handles inside lists and tables too, and leaves numbers alone", function()
    local font, model, points = load(FONT), load(MODEL), { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1 }
    neap.text.fallback_fonts = { FONT }
    assert.equal(font, neap.text.fallback_fonts[1])
    assert.equal(font, spawn({ text = { fallback_fonts = { FONT } } }).text.fallback_fonts[1])
    assert.equal(font, spawn({ tilemap = { map = "assets/level.tmx", fonts = { Lato = FONT } } }).tilemap.fonts.Lato)
    local body = { kind = "static", colliders = { { mesh = MODEL }, { convex = MODEL }, { convex = points } } }
    local colliders = spawn({ body3d = body }).body3d.colliders
    assert.is_true(colliders[1].mesh == model and colliders[2].convex == model)
    assert.same({ convex = points }, colliders[3])
  end)

  it("refuses a map's font that is missing, even if no text uses it", function()
    local tilemap = { map = "assets/level.tmx", fonts = { Lato = "assets/none.ttf" } }
    assert.error_matches(function() spawn({ tilemap = tilemap }) end, "'assets/none.ttf' was not found")
  end)

  it("reads as it was written on a widget", function()
    local image = neap.ui.image({ image = IMAGE, tint = "#ff0000" })
    assert.same({ IMAGE, "#ff0000" }, { image.image, image.tint })
  end)
end)
