local data = neap.data

local function mount(name, text)
  neap.fs.write("user/mod/" .. name, text)
  neap.fs.mount("user/mod")
  return name
end

describe("a config file", function()
  it("gives tables of its own to each load", function()
    data.load("assets/tuning.toml").ship.speed = 0
    local expected = { gravity = 900, ship = { speed = 120.5, guns = { "left", "right" } } }
    assert.are.same(expected, data.load("assets/tuning.toml"))
  end)

  it("is read by its extension, or by the options", function()
    assert.are.same({ a = { 1 } }, data.load(mount("a.JSON", '{"a": [1]}')))
    assert.are.same({ 1, 2 }, data.load(mount("a.msgpack", "\146\1\2")))
    assert.are.same(
      { sea = "海" },
      data.load(mount("a.cfg", 'STR sea = "\186\163"'), { format = "rv", encoding = "gbk" })
    )
    local node = { name = "A", attributes = { { key = "at", values = { "1", "2" } } }, children = {} }
    assert.are.same({ node }, data.load(mount("a.acn", "@A\n-at:1,2\n$end")).children)
    assert.error_matches(function() data.load("a.cfg") end, "names no format, so give the option 'format'")
    assert.error_matches(function() data.load("a.acn", { encoding = "gkb" }) end, "'encoding' must be one such as")
  end)

  it("raises if it is the game's and is missing or broken", function()
    assert.error_matches(function() data.load("assets/tunning.toml") end, "did you mean 'assets/tuning.toml'")
    assert.error_matches(function() data.load(mount("a.toml", "\na =")) end, "^tests/config_spec.lua:%d+: a.toml:2: ")
  end)

  it("gives nil and a message if it is the player's", function()
    assert.are.same({ nil, "'user/a.rv' was not found" }, { data.load("user/a.rv") })
    neap.fs.write("user/a.rv", "INT a = b")
    assert.are.same({ nil, "user/a.rv:1: 'b' is not a whole number" }, { data.load("user/a.rv") })
  end)
end)

describe("encoding", function()
  it("writes sorted keys and whole numbers", function()
    local value = { b = { 1, 2.5 }, a = { on = true }, c = "é\n" }
    assert.are.equal('{"a":{"on":true},"b":[1,2.5],"c":"é\\n"}', data.encode("json", value))
    assert.are.equal('{\n  "a": [\n    1\n  ]\n}', data.encode("json", { a = { 1 } }, { pretty = true }))
    assert.are.equal("b = 1\n\n[a]\nc = inf\n", data.encode("toml", { b = 1, a = { c = math.huge } }))
    assert.are.equal("\130\5\161a\161b\196\1\255", data.encode("msgpack", { b = "\255", [5] = "a" }))
  end)

  for _, format in ipairs({ "toml", "json", "msgpack" }) do
    it("gives back what went into " .. format, function()
      local value = {
        ["a.b c"] = { { x = 0.1 }, { x = -1e300, deep = { {} } } },
        [""] = { 1, "two", { 3 }, { four = false } },
        numbers = { 2 ^ 53, 2 ^ 63, 1 / 3, 5e-324 },
        text = "'''\"\"\"\\\r\n\r\t\0\127 ✓",
      }
      for _ = 1, 59 do
        value = { inner = value }
      end
      assert.are.same(value, data.decode(format, data.encode(format, value)))
      assert.are.same(value, data.decode(format, data.encode(format, value, { pretty = true })))
    end)
  end

  it("says where a value does not fit the format", function()
    for message, call in pairs({
      ["'value.a[2]' is infinite, which JSON cannot hold"] = { "json", { a = { 1, math.huge } } },
      ["'value.a' is a table that has the key 1 and is not a plain list"] = { "json", { a = { 1, nil, 3 } } },
      ["'value.a' is a string that is not UTF-8, which TOML cannot hold"] = { "toml", { a = "\255" } },
      ["'value' is not a table with names for keys"] = { "toml", { 1 } },
      ["neap.data.encode: 'value.f' is a function"] = { "msgpack", { f = print } },
      ["'format'"] = { "rv", {} },
    }) do
      assert.error_matches(function() data.encode(call[1], call[2]) end, message, 1, true)
    end
  end)
end)

describe("decoding", function()
  it("leaves out null, or puts a stand-in", function()
    assert.are.same({ list = { 1, nil, 3 } }, data.decode("json", '{"a": null, "list": [1, null, 3]}'))
    assert.are.same({ 1, false }, data.decode("json", "[1, null]", { null = false }))
  end)

  it("gives nil and a message for bad text", function()
    assert.are.same({ nil, "not valid JSON: trailing comma at line 1 column 4" }, { data.decode("json", "[1,]") })
    assert.are.same({ nil, "line 2: '$end' closes no node" }, { data.decode("acn", "\n$end") })
  end)

  it("takes more strings and tables than Lua has references for", function()
    local rows = data.decode("json", "[" .. ('{"a": "b"},'):rep(20000) .. "1]")
    assert.are.equal(20001, #data.decode("msgpack", data.encode("msgpack", rows)))
  end)
end)
