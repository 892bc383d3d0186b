local assets, step = neap.assets, neap.test.step

local QUAD, SHEET, MAP = "assets/quad.png", "assets/blob.json", "assets/level.tmx"
local TURRET, FORT = "assets/prefabs/turret.prefab.toml", "assets/prefabs/fort.scene.toml"

---A list that gains what awaiting the handle gives.
local function awaited(handle)
  local results = {}
  neap.task.run(function()
    results[1], results[2] = neap.task.await(handle)
  end)
  return results
end

local function count(path) return assets.info(path).count end

describe("neap.assets.load_async", function()
  it("ends at the start of the next frame, also for what is in memory", function()
    for _ = 1, 2 do
      local load = assets.load_async(QUAD)
      local results = awaited(load)
      assert.same({ true, 0 }, { load.active, load.progress })
      assert.is_nil(load.asset)
      step()
      assert.same({ false, 1, true }, { load.active, load.progress, results[1] })
      assert.equal(assets.load(QUAD), results[2])
      assert.equal(load.asset, results[2])
    end
  end)

  it("gives a list for a list, in its order", function()
    local results, none = awaited(assets.load_async({ "assets/tone.wav", QUAD, QUAD })), awaited(assets.load_async({}))
    step()
    assert.same({ "sound", "image", "image" }, { results[2][1].kind, results[2][2].kind, results[2][3].kind })
    assert.same({ true, {} }, none)
    assert.equal(0, count(QUAD))
  end)

  it("gives the handle that a load made meanwhile", function()
    local load = assets.load_async(QUAD)
    local image = assets.load(QUAD)
    step()
    assert.equal(image, load.asset)
  end)

  it("can be cancelled without harm to another of the same file", function()
    local first, second = assets.load_async({ QUAD, SHEET }), assets.load_async(QUAD)
    local results = awaited(first)
    first:cancel()
    step()
    assert.same({ nil, "cancelled" }, results)
    assert.equal(2, second.asset.width)
    assert.is_nil(assets.info(SHEET))
  end)

  it("holds its assets and does not end while it is paused", function()
    local load = assets.load_async(QUAD)
    load:pause()
    step(3)
    assert.same({ true, 1 }, { load.active, count(QUAD) })
    load:resume()
    step()
    assert.same({ false, 0 }, { load.active, count(QUAD) })
  end)

  it("fails with the cause, which is logged unless a task awaits it", function()
    local why = "'assets/qaud.png' was not found; did you mean 'assets/quad.png'?"
    local results = awaited(assets.load_async({ QUAD, "assets/qaud.png" }))
    step()
    assert.same({ { nil, why }, {}, 0 }, { results, neap.test.log(), count(QUAD) })
    local load = assets.load_async("assets/qaud.png")
    step()
    assert.same({ why, { { level = "error", message = why } } }, { load.error, neap.test.log() })
  end)

  it("fails if what the asset needs is broken", function()
    neap.fs.write("user/blob.json", neap.fs.read(SHEET))
    neap.fs.write("user/blob.png", "")
    neap.fs.write("user/a.prefab.toml", "animation.sheet = 'user/blob.json'")
    local results = awaited(assets.load_async("user/a.prefab.toml"))
    step()
    assert.equal("cannot load 'user/blob.json': its image: cannot load 'user/blob.png': the file is empty", results[2])
  end)

  it("raises for a malformed path", function()
    assert.error_matches(function() assets.load_async({ QUAD, "../a.png" }) end, "^'../a.png' is not a valid path")
    step()
    assert.is_nil(assets.info(QUAD))
  end)

  it("gives the file that is there when it ends", function()
    neap.fs.write("user/a.png", neap.fs.read(QUAD))
    local load = assets.load_async({ "user/a.png", QUAD })
    neap.fs.write("user/a.png", neap.fs.read("assets/bar.png"))
    neap.fs.write("user/mod/quad.png", neap.fs.read("assets/bar.png"))
    neap.fs.mount("user/mod", "assets")
    step()
    assert.same({ 3, 3 }, { load.assets[1].width, load.assets[2].width })
    assert.same({ "user", "user/mod" }, { assets.info("user/a.png").source, assets.info(QUAD).source })
  end)

  it("ends with a scope that owns it, which then holds the assets", function()
    neap.manager("Owner")
    local owner = neap.managers.get("Owner")
    owner:own(assets.load_async(SHEET))
    step()
    assert.same({ 1, 1 }, { count(SHEET), count("assets/blob.png") })
    local load = owner:own(assets.load_async(QUAD))
    neap.managers.release("Owner")
    assert.same({ false, 0, 0 }, { load.active, count(SHEET), count("assets/blob.png") })
  end)
end)

describe("what an asset needs", function()
  it("loads with it, and is held while it is", function()
    for path, need in pairs({ [SHEET] = "assets/blob.png", [MAP] = "assets/tiles.png", [FORT] = QUAD }) do
      local load = assets.load_async(path)
      step()
      assert.same({ true, 0 }, { assets.info(need).loaded, count(need) })
      assets.retain(load.asset)
      assert.equal(1, count(need))
      assets.release(path)
      assert.equal(0, count(need))
    end
    assert.same({ TURRET }, assets.info(FORT).needs)
  end)

  it("may lead back to it, but not on to another scene", function()
    local health = "components = [{ module = 'fixtures.health', overrides = { name = '%s', max = '%s' } }]"
    neap.fs.write("user/a.prefab.toml", health:format("user/b.prefab.toml", FORT))
    neap.fs.write("user/b.prefab.toml", health:format("user/a.prefab.toml", "assets/guard.tree.json"))
    local load = assets.load_async("user/a.prefab.toml")
    step()
    assets.retain(load.asset)
    assert.same({ 1, 1 }, { count("user/a.prefab.toml"), count("user/b.prefab.toml") })
    assets.release(load.asset)
    assert.same({ 0, 0 }, { count("user/a.prefab.toml"), count("user/b.prefab.toml") })
    assert.is_nil(assets.info(FORT))
  end)

  it("is an error for prefabs that contain each other", function()
    neap.fs.write("user/a.prefab.toml", "children = ['user/b.prefab.toml']")
    neap.fs.write("user/b.prefab.toml", "children = ['user/a.prefab.toml']")
    local results = awaited(assets.load_async("user/a.prefab.toml"))
    step()
    assert.matches("^user/b.prefab.toml:1: a cycle of prefabs", results[2])
  end)
end)

describe("an animation", function()
  it("holds its sheet until it has another, is taken off or is destroyed", function()
    local endings = {
      function(node) node.animation = { sheet = QUAD, frame_size = { 1, 1 } } end,
      function(node) node.animation = nil end,
      function(node) node:destroy() end,
    }
    for _, ending in ipairs(endings) do
      local node = neap.scene.spawn({ animation = { sheet = SHEET } })
      node.animation.speed = 2
      step()
      assert.equal(1, count(SHEET))
      ending(node)
      step()
      assert.equal(0, count(SHEET))
    end
  end)
end)

describe("neap.assets.release", function()
  it("takes back only what was retained", function()
    neap.scene.spawn({ sprite = { image = assets.retain(QUAD) } })
    assets.retain("./" .. QUAD)
    step()
    assert.same({ loaded = true, bytes = 16, count = 3, source = "game", needs = {} }, assets.info(QUAD))
    assets.release(QUAD)
    assets.release("./" .. QUAD)
    assert.has_error(function() assets.release(QUAD) end, "neap.assets.release: 'assets/quad.png' is not retained")
    assert.equal(1, count(QUAD))
  end)
end)

describe("a part of a sheet", function()
  local function write_sheet(path, x)
    neap.fs.write(
      path,
      ([[{
      "frames": { "walk/dot.png": { "frame": { "x": %d, "y": 0, "w": 1, "h": 1 },
        "spriteSourceSize": { "x": 1, "y": 0, "w": 1, "h": 1 }, "sourceSize": { "w": 2, "h": 1 } } },
      "meta": { "image": "quad.png", "slices": [
        { "name": "wide", "keys": [{ "frame": 0, "bounds": { "x": 1, "y": -1, "w": 5, "h": 3 } }] },
        { "name": "huge", "keys": [{ "frame": 0, "bounds": { "x": 0, "y": 0, "w": 99999, "h": 1 } }] }] } }]]):format(
        x
      )
    )
  end

  local function show(image)
    local sprite = { image = image, filter = "nearest", pivot = { 0, 0 } }
    neap.scene.spawn({ scale_x = 10, scale_y = 10, sprite = sprite })
  end

  before_each(function()
    write_sheet("user/s.json", 0)
    neap.fs.write("user/quad.png", neap.fs.read(QUAD))
  end)

  it("is an image with its trimmed margins, by number or by name", function()
    local load = assets.load_async({ "user/s.json#1", "user/s.json#walk/dot.png" })
    step()
    for _, frame in ipairs(load.assets) do
      assert.same({ "image", 2, 1 }, { frame.kind, frame.width, frame.height })
    end
    show("user/s.json#1")
    assert.same({ { 0, 0, 0, 1 }, { 1, 0, 0, 1 } }, { { neap.test.pixel(5, 5) }, { neap.test.pixel(15, 5) } })
  end)

  it("can be a slice", function()
    show("user/s.json#wide")
    assert.same({ { 0, 0, 0, 1 }, { 1, 0, 0, 1 } }, { { neap.test.pixel(15, 15) }, { neap.test.pixel(5, 15) } })
  end)

  it("stands in a prefab file", function()
    neap.fs.write("user/a.prefab.toml", "sprite.image = 'assets/blob.json#2'")
    assets.load("user/a.prefab.toml")
    assert.same({ SHEET }, assets.info("assets/blob.json#2").needs)
    assert.equal(48, neap.scene.spawn("user/a.prefab.toml").sprite.image.width)
  end)

  it("follows its sheet", function()
    local frame = assets.load("assets/blob.json#1")
    write_sheet("user/mod/blob.json", 0)
    neap.fs.mount("user/mod", "assets")
    assert.equal(2, frame.width)
  end)

  it("says what is wrong with its name", function()
    for part, why in pairs({
      [0] = "the sheet's frames go from 1 to 1",
      wdie = "the sheet has no frame or slice 'wdie'; did you mean 'wide'?",
      huge = "it is 99999x1, and the limit is 16384 pixels a side and 67108864 in all",
    }) do
      local path = "user/s.json#" .. part
      assert.has_error(function() assets.load(path) end, ("cannot load '%s': %s"):format(path, why))
    end
  end)
end)

describe("a scene in the background", function()
  local scene = neap.scene

  it("comes from a file, and holds what that names", function()
    local load = scene.load_async(FORT, { x = 7 })
    local results = awaited(load)
    assert.same({ 0, 0 }, { load.progress, scene.count() })
    step()
    assert.same({ true, 1, 7, 1 }, { results[1], load.progress, load.scene.x, count(TURRET) })
    assert.equal(scene.find("Fort"), results[2])
    load.scene:destroy()
    step()
    assert.same({ 0, 0 }, { count(TURRET), count(QUAD) })
  end)

  it("comes from a spec as it was, with all that it names loaded first", function()
    local Door = neap.component("Door", { sounds = {}, to = "" })
    function Door:init(word) self.word = word end
    local spec = {
      material = { shader = "flash" },
      components = { Door({ sounds = { "assets/tone.wav", "assets/guard.tree.json" }, to = FORT }) },
      children = { TURRET, { tilemap = { map = MAP } }, { animation = { sheet = assets.load(SHEET) } } },
    }
    local load = scene.load_async(spec, { sprite = { image = "assets/bar.png" } }, "hello")
    spec.x = 1
    load:pause()
    step()
    local named = { "assets/tone.wav", TURRET, QUAD, "assets/tiles.png", "assets/blob.png", "assets/bar.png" }
    for _, path in ipairs(named) do
      assert.equal(1, count(path), path)
    end
    assert.same({ 0 }, { scene.count(), assets.info(FORT) })
    load:resume()
    step()
    assert.same({ 0, "hello" }, { load.scene.x, load.scene:get(Door).word })
  end)

  it("replaces the old one only once it is loaded, even if that owns the load", function()
    local Exit = neap.component("Exit")
    local old = scene.switch({ components = { Exit } })
    local results = awaited(old:get(Exit):own(scene.switch_async(FORT)))
    assert.is_true(old.alive)
    step()
    assert.same({ false, true }, { old.alive, results[1] })
    assert.equal(scene.current(), results[2])
  end)

  it("leaves the old one if a file is broken", function()
    neap.fs.write("user/a.scene.toml", "x = 1\nyy = 2")
    local old, results = scene.switch({}), awaited(scene.switch_async("user/a.scene.toml"))
    step()
    assert.matches("^user/a.scene.toml:2: unknown key 'yy'", results[2])
    assert.equal(old, scene.current())
  end)

  it("raises an error of its scripts", function()
    local Broken = neap.component("Broken")
    function Broken.init() error("no good", 0) end
    local results = awaited(scene.load_async({ components = { Broken } }))
    assert.has_error(step, "no good")
    assert.is_nil(results[1])
    assert.matches("no good", results[2])
  end)

  it("gives way to a later switch of any kind", function()
    for _, later in ipairs({ scene.switch, scene.switch_async, scene.transition }) do
      local results = awaited(scene.switch_async(FORT))
      later({ x = 5 })
      step(60)
      assert.same({ { nil, "cancelled" }, 5 }, { results, scene.current().x })
      scene.current():destroy()
    end
  end)

  it("cancels a transition that has not switched", function()
    local results = awaited(scene.transition({ x = 1 }))
    scene.switch_async({ x = 2 })
    step(60)
    assert.same({ { nil, "cancelled" }, 2 }, { results, scene.current().x })
  end)

  it("is cancelled when its parent ends", function()
    local parent = scene.load({})
    local results = awaited(scene.load_async(FORT, { parent = parent }))
    parent:destroy()
    step()
    assert.same({ { nil, "cancelled" }, 0 }, { results, scene.count() })
  end)

  it("begins to load while a transition closes", function()
    scene.transition(FORT)
    step()
    assert.same({ true, 0 }, { assets.info(QUAD).loaded, scene.count() })
  end)
end)
