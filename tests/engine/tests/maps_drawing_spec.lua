local made = require("made_maps")
local colors, layer, spawn, step = made.colors, made.layer, neap.scene.spawn, neap.test.step

local function corners(x, y) return colors(x + 3, y + 3, x + 12, y + 3, x + 3, y + 12, x + 12, y + 12) end

describe("a map's tiles", function()
  it("are drawn from the node's origin, and follow what is set", function()
    local map, node = made.spawn(layer("a", { "2,0", "0,3" }))
    assert.equal("red none green", colors(15, 15, 16, 15, 16, 16))
    map:set_tile("a", 0, 0, nil)
    map:set_tile("a", 1, 0, made.SLOPE)
    node.x = 100
    assert.equal("none none blue", colors(8, 8, 108, 8, 116, 8))
    node:destroy()
    assert.equal("none", colors(116, 8))
  end)

  it("are flipped in all eight ways", function()
    local cells = {}
    for flags = 0, 7 do
      cells[flags + 1] = ("%.0f"):format(flags * 2 ^ 29 + made.CORNERS)
    end
    made.spawn(layer("a", { table.concat(cells, ",") }), { width = 8 })
    local expected = {
      "red green blue white",
      "red blue green white",
      "blue white red green",
      "green white red blue",
      "green red white blue",
      "blue red white green",
      "white blue green red",
      "white green blue red",
    }
    for index, names in ipairs(expected) do
      assert.equal(names, corners(index * 16 - 16, 0))
    end
  end)

  it("leave no cracks at any zoom, far from the origin", function()
    local map = made.spawn('<layer name="a"/>', { infinite = 1 }, { collisions = false })
    for index = 0, 99 do
      map:set_tile("a", 900000 + index % 10, math.floor(index / 10), made.WALL, { flip_diagonal = index % 3 == 0 })
    end
    local eye = spawn({ x = 900005 * 16 + 0.37, y = 80.21, camera = { zoom = 2.713 } })
    for _, rotation in ipairs({ 0, 0.3 }) do
      eye.rotation = rotation
      for x = 140, 180 do
        assert.equal("red", colors(x, x - 70))
      end
    end
  end)

  it("are animated on the node's clock, as are tile objects", function()
    local _, node = made.spawn(layer("a", { "7" }) .. '<objectgroup><object gid="7" x="20" y="16"/></objectgroup>')
    step(5)
    assert.equal("red red", colors(8, 8, 28, 8))
    step(1)
    assert.equal("green green", colors(8, 8, 28, 8))
    node.paused = true
    step(12)
    assert.equal("green green", colors(8, 8, 28, 8))
    node.paused, node.time_scale = false, 2
    step(6)
    assert.equal("red red", colors(8, 8, 28, 8))
  end)

  it(
    "stand on their cell's bottom left, overlap in the map's order, and show when their cell is out of sight",
    function()
      local body = layer("a", { "0,0", "2,3" })
      local _, node = made.spawn(body, { tilewidth = 8, tileheight = 8 })
      assert.equal("red green", colors(4, 0, 12, 0))
      node:destroy()
      _, node = made.spawn(body, { tilewidth = 8, tileheight = 8, renderorder = "left-down" })
      assert.equal("red green", colors(12, 0, 20, 0))
      node.x, node.y = -22, 178
      assert.equal("green", colors(1, 179))
    end
  )

  it("lie in the cells of each orientation", function()
    local cases = {
      { { orientation = "isometric", height = 2, tilewidth = 32 }, 32, 24, 16, 16 },
      { { orientation = "staggered", tilewidth = 32 }, 64, 16, 48, 8 },
      { { orientation = "staggered", staggeraxis = "x", staggerindex = "even" }, 16, 24, 8, 16 },
      { { orientation = "hexagonal", hexsidelength = 8 }, 32, 20, 24, 12 },
    }
    for _, case in ipairs(cases) do
      local map, node = made.spawn(layer("a", { "0,0", "0,1" }), case[1])
      assert.same({ case[2], case[3] }, { map:to_world(1, 1) })
      assert.same({ 1, 1 }, { map:to_cell(case[2] + 2, case[3] - 2) })
      assert.equal("red green blue white", corners(case[4], case[5]))
      node:destroy()
    end
  end)

  it("can come from a collection of images, with an offset and a colour that stands for transparent", function()
    made.spawn([[<tileset firstgid="1" name="parts"><tileoffset x="2" y="-1"/>
      <tile id="5" x="4" y="0" width="8" height="8"><image source="halves.png" trans="00ff00"/></tile>
      </tileset>]] .. layer("under", { "0" }) .. layer("a", { "6" }))
    assert.equal("none red red none none", colors(1, 7, 2, 7, 5, 14, 5, 15, 7, 10))
  end)
end)

describe("a map's layers", function()
  it("take the offset, opacity, tint and visibility of their groups", function()
    local map = made.spawn(
      ([[<group name="g" offsetx="20" opacity="0.5" tintcolor="#00ffff">%s%s</group>]]):format(
        layer("a", { "1" }, 'offsety="10" tintcolor="#ffff00"'),
        layer("b", { "0,3" }, 'visible="0"')
      )
    )
    assert.equal("none 008000 none 008000", corners(20, 10))
    assert.equal("none", colors(44, 4))
    map:layer("g/b").visible = true
    assert.equal("008000", colors(44, 4))
  end)

  it("blend by their mode, and have their children between them", function()
    local map = made.spawn(layer("low", { "2,2" }) .. layer("high", { "3,0" }, 'mode="add"'))
    assert.equal("yellow", colors(8, 8))
    spawn({ parent = map:layer("low"), shape = { kind = "rect", width = 64, height = 8, color = "#000000" } })
    assert.equal("green none", colors(8, 2, 24, 2))
  end)

  it("show an image once, or repeated along an axis", function()
    local image = '<imagelayer offsetx="100" offsety="%d" repeatx="%d"><image source="halves.png"/></imagelayer>'
    made.spawn(image:format(0, 0) .. image:format(20, 1))
    assert.equal("none red green none", colors(99, 4, 100, 4, 115, 4, 116, 4))
    assert.equal("green red green none", colors(3, 24, 4, 24, 319, 24, 4, 28))
  end)

  it("scroll by their parallax while there is a camera", function()
    local body = ('<group parallaxx="0.5">%s</group>'):format(layer("far", { "2" }, 'parallaxx="0.5" parallaxy="0"'))
    local map = made.spawn(body, { parallaxoriginx = 100 })
    step(1)
    assert.equal("red", colors(8, 8))
    spawn({ x = 140, y = 500, camera = {} })
    step(1)
    assert.same({ 30, 500 }, { map:layer("far"):world_position() })
    assert.equal("none red", colors(49, 90, 50, 90))
    map.parallax = false
    assert.same({ 0, 0 }, { map:layer("far"):world_position() })
  end)
end)

describe("a map's objects", function()
  it("show their tile stretched, flipped and turned about its bottom left, the lower over the higher", function()
    made.spawn(
      [[<objectgroup>
      <object gid="2147483649" x="0" y="16"/>
      <object gid="1" x="50" y="0" rotation="90"/>
      <object gid="536870913" x="80" y="16"/>
      <object gid="2" x="100" y="40" width="40" height="20"/>
      <object gid="3" x="100" y="30"/>
      <object gid="3" x="200" y="16" visible="0"/>
      <object x="220" y="0" width="16" height="16"/>
    </objectgroup>]],
      nil,
      { filter = "nearest" }
    )
    assert.equal("green red white blue", corners(0, 0))
    assert.equal("blue red white green", corners(50, 0))
    assert.equal("red blue green white", corners(80, 0))
    assert.equal("green red red none", colors(104, 16, 104, 24, 139, 39, 140, 39))
    assert.equal("none none", colors(208, 8, 228, 8))
  end)

  it("are marked by their outline on request", function()
    local map = made.spawn('<objectgroup><object x="10" y="10" width="20" height="20"/></objectgroup>')
    map.markers = true
    assert.equal("none a0a0a4 1f1f20", colors(8, 20, 10, 20, 20, 20))
    map.markers = false
    assert.equal("none none", colors(10, 20, 20, 20))
  end)

  it("show their text in its box, and name a font that the spec does not give", function()
    local text =
      '<object x="0" y="%d" width="100" height="50"><text color="#ff0000" pixelsize="32" %s>█</text></object>'
    local first, second =
      text:format(0, 'halign="right" valign="bottom"'), text:format(60, 'fontfamily="Lato" bold="1"')
    made.spawn("<objectgroup>" .. first .. second .. "</objectgroup>")
    assert.equal("none red none red", colors(10, 30, 90, 40, 90, 5, 10, 75))
    local message =
      "assets/made.tmx: the font \"Lato bold\" is not among the tilemap's 'fonts', so the built-in one stands in"
    assert.same({ { level = "warn", message = message } }, neap.test.log())
  end)
end)
