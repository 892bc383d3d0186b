local spawn, step = neap.scene.spawn, neap.test.step

local function frame(x, more) return ('{"frame": {"x": %d, "y": 0, "w": 1, "h": 1}%s}'):format(x, more or "") end

---Writes an export whose image is the four colours of quad.png.
local function export(path, frames, meta)
  neap.fs.write("user/quad.png", neap.fs.read("assets/quad.png"))
  neap.fs.write(path, ('{"frames": %s, "meta": {"image": "quad.png"%s}}'):format(frames, meta or ""))
  return path
end

describe("an Aseprite export", function()
  it("gives its frames, tags and slices, counted from 1", function()
    local sheet = neap.assets.load("assets/blob.json")
    assert.same({ "sheet", "assets/blob.png", 11 }, { sheet.kind, sheet.image.path, #sheet.frames })
    assert.same({ region = { 48, 0, 48, 48 }, trim = { 0, 0, 0, 0 }, duration = 0.12 }, sheet.frames[2])
    assert.same({ from = 1, to = 3, direction = "pingpong" }, sheet.clips.idle)
    assert.same({ from = 8, to = 11, direction = "forward", loops = 1 }, sheet.clips.lick)
    assert.same({ frame = 10, bounds = { 28, 33, 19, 7 } }, sheet.slices.tongue.keys[3])
  end)

  it("keeps the order of the file in the hash form", function()
    local hash = ('{"a 2": %s, "a 10": %s, "a 10": %s}'):format(frame(5), frame(3), frame(4))
    local frames = neap.assets.load(export("user/a.json", hash)).frames
    assert.same({ 5, 3, 4 }, { frames[1].region[1], frames[2].region[1], frames[3].region[1] })
  end)

  it("plays each frame for its own duration, as often as its tag says", function()
    local animation = spawn({ animation = { sheet = "assets/blob.json", clip = "lick" } }).animation
    local frames = {}
    while animation.playing do
      frames[animation.frame] = (frames[animation.frame] or 0) + 1
      step()
    end
    assert.same({ 9, 3, 11, 4 }, frames)
  end)

  it("finds its image by the path, or else by the name", function()
    neap.fs.write("user/art/a.png", neap.fs.read("assets/quad.png"))
    neap.fs.write("user/sheets/a.png", neap.fs.read("assets/quad.png"))
    for index, case in ipairs({
      { "../art/a.png", "user/art/a.png" },
      { "examples/a.png", "user/sheets/a.png" },
      { [[C:\\Users\\Art\\a.png]], "user/sheets/a.png" },
    }) do
      local path = ("user/sheets/%d.json"):format(index)
      neap.fs.write(path, ('\239\187\191{"frames": [%s], "meta": {"image": "%s"}}'):format(frame(0), case[1]))
      assert.equal(case[2], neap.assets.load(path).image.path)
    end
  end)

  it("does not load without its image", function()
    neap.fs.write("user/a.json", ('{"frames": [%s]}'):format(frame(0)))
    local message = "^cannot load 'user/a.json': its image: 'user/a.png' was not found"
    assert.error_matches(function() neap.assets.load("user/a.json") end, message)
  end)

  it("leaves out the padding inside a frame", function()
    local padded = '{"frame": {"x": 0, "y": 0, "w": 5, "h": 6}, "spriteSourceSize": {"x": 1, "y": 0, "w": 1, "h": 2}, '
    local sheet = neap.assets.load(export("user/a.json", "[" .. padded .. '"sourceSize": {"w": 4, "h": 3}}]'))
    assert.same({ region = { 2, 2, 1, 2 }, trim = { 1, 0, 2, 1 }, duration = 0.1 }, sheet.frames[1])
  end)

  it("draws a trimmed frame where it was in the whole one", function()
    local trim = ', "spriteSourceSize": {"x": 3, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 4, "h": 2}'
    local sheet = export("user/a.json", "[" .. frame(0, trim) .. "]")
    local node = spawn({ x = 50, y = 50, scale_x = 10, scale_y = 10, animation = { sheet = sheet } })
    local function is_red(x, y) return neap.test.pixel(x, y) == 1 end
    assert.same({ true, false, false }, { is_red(65, 45), is_red(52, 48), is_red(35, 45) })
    node.sprite.flip_x = true
    assert.same({ false, true }, { is_red(65, 45), is_red(35, 45) })
  end)

  it("gives a slice in the node's space", function()
    local node = spawn({ animation = { sheet = "assets/blob.json", clip = "lick" } })
    assert.is_nil(node.animation:slice("tongue"))
    node.animation.frame = 3
    assert.same({ 4, 9, 19, 7, 13.5, 12.5 }, { node.animation:slice("tongue") })
    node.sprite.flip_x, node.sprite.pivot = true, { 0.5, 1 }
    assert.same({ -23, -15, 19, 7, -13.5, -11.5 }, { node.animation:slice("tongue") })
    assert.error_matches(function() node.animation:slice("tonge") end, "no slice 'tonge'; did you mean 'tongue'")
  end)

  it("names what is wrong with it", function()
    local one, tag = "[" .. frame(0) .. "]", ', "frameTags": [{"name": "a", "from": 0, %s}]'
    for index, case in ipairs({
      { "it has no frames", "[]" },
      { "frame 1 is rotated", "[" .. frame(0, ', "rotated": true') .. "]" },
      { "frame 1 has a duration of 0", "[" .. frame(0, ', "duration": 0') .. "]" },
      { "it is not a sprite sheet .* at line 1", "[" .. frame(-1) .. "]" },
      { 'the tag "a" goes from frame 1 to 2, but the frames go from 1 to 1', one, tag:format('"to": 1') },
      { 'the tag "a" has the repeat "x"', one, tag:format('"to": 0, "repeat": "x"') },
    }) do
      local path = export(("user/%d.json"):format(index), case[2], case[3])
      assert.error_matches(function() neap.assets.load(path) end, ("^cannot load '%s': %s"):format(path, case[1]))
    end
  end)

  it("reloads under a playing animation, unless its clip is gone", function()
    local function revise(folder, name)
      local tag = (', "frameTags": [{"name": "%s", "from": 1, "to": 2}]'):format(name)
      export(folder .. "/blob.json", ("[%s, %s, %s]"):format(frame(0), frame(1), frame(2)), tag)
      neap.fs.mount(folder, "assets")
      step()
    end
    local node = spawn({ animation = { sheet = "assets/blob.json", clip = "hop", frame = 4, speed = 0 } })
    local handle = node.animation.playing
    revise("user/one", "hop")
    assert.same({ "assets/quad.png", { 2, 0, 1, 1 } }, { node.sprite.image.path, node.sprite.region })
    assert.equal(handle, node.animation.playing)
    revise("user/two", "jump")
    assert.equal(handle, node.animation.playing)
    assert.matches("keeps its old frames of 'assets/blob.json': .* no clip 'hop'", neap.test.log()[1].message)
  end)
end)
