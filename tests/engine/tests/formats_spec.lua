-- The files in assets/formats are as the first release wrote and read them.

local FOLDER = "assets/formats/"

describe("a prefab file of version 1", function()
  ---Asserts that `object` has the plain values that the file gives it.
  local function assert_has(object, written, path)
    for key, value in pairs(written) do
      local own = object[key]
      if type(own) == type(value) and type(value) ~= "table" then assert.are.equal(value, own, path .. key) end
    end
  end

  it("gives each node and each part its values", function()
    local written = neap.data.load(FOLDER .. "parts-1.prefab.toml")
    local root = neap.scene.spawn(FOLDER .. "parts-1.prefab.toml")
    local parts = 0
    for _, spec in ipairs({ written, unpack(written.children) }) do
      local node = spec == written and root or root:child(spec.mount)
      for key, value in pairs(spec) do
        if key == "scale" then
          assert.are.same({ value, value }, { node.scale_x, node.scale_y })
        elseif type(value) ~= "table" and key ~= "version" then
          assert.are.equal(value, node[key], key)
        elseif type(value) == "table" and not value[1] then
          parts = parts + 1
          assert_has(assert(node[key], key), value, key .. ".")
        end
      end
    end
    assert.are.equal(19, parts)
    local life = root:get("life")
    assert.are.same({ 50, { front = 1, back = 0 } }, { life.max, life.armour })
    assert.is_true(neap.scene.find("Life") == life and root:child("eye").camera.follow == root)
    assert.are.equal("hinge", root:child("wheel").body:joint("axle").kind)
  end)

  it("is laid over another, and holds others", function()
    local root = neap.scene.spawn(FOLDER .. "nesting-1.scene.toml")
    local first, second = root:child("first"), root:child("second")
    assert.are.same({ 10, 2, nil, 2 }, { root.x, root.y, root.area, #root:children() })
    assert.are.same({ 0, 1, 0, 1 }, root.sprite.color)
    assert.are.same({ front = 1, back = 2 }, root:get("life").armour)
    assert.are.same({ 5, 0, 5, 7 }, { first.x, first.y, second.x, second.y })
    assert.are.equal(10, second:get(require("fixtures.health")).max)
  end)
end)

describe("a tree file of version 1", function()
  it("loses nothing of any type of node", function()
    local params = { speed = { type = "number" }, child = { type = "string", default = "" } }
    neap.bt.register("sees_player", { condition = function() return true end })
    neap.bt.register("chase", { params = params, action = function() return "running" end })
    neap.bt.define("Named", neap.bt.wait(1))
    local path = FOLDER .. "nodes-1.tree.json"
    assert.is_true(neap.bt.save("user/saved.tree.json", neap.bt.load(path)))
    assert.are.equal(neap.fs.read(path), neap.fs.read("user/saved.tree.json"))
  end)
end)

describe("prefs of version 1", function()
  it("are all read", function()
    neap.fs.write("user/prefs.save", assert(neap.fs.read(FOLDER .. "prefs-1.save")))
    local all = {}
    for _, key in ipairs(neap.prefs.keys()) do
      all[key] = neap.prefs.get(key)
    end
    assert.are.same({ volume = 0.25, name = "Zoë", music = false, size = { 800, 600 } }, all)
  end)
end)
