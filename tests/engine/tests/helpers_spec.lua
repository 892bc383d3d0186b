local pi = math.pi

describe("neap.math", function()
  for _, case in ipairs({
    { "clamp", { 5, 0, 3 }, 3 },
    { "clamp", { -1, 0, 3 }, 0 },
    { "lerp", { 10, 20, 1.5 }, 25 },
    { "inverse_lerp", { 10, 20, 12.5 }, 0.25 },
    { "inverse_lerp", { 1, 1, 5 }, 0 },
    { "smoothstep", { 0, 4, 1 }, 0.15625 },
    { "smoothstep", { 0, 4, 9 }, 1 },
    { "approach", { 0, 10, 3 }, 3 },
    { "approach", { 0, -2, 3 }, -2 },
    { "damp", { 8, 0, 0.5, 1 }, 2 },
    { "wrap", { -1, 0, 10 }, 9 },
    { "wrap", { -1e-20, 0, 10 }, 0 },
    { "sign", { -0.1 }, -1 },
    { "sign", { 0 }, 0 },
    { "round", { -2.5 }, -3 },
    { "round", { 0.49999999999999994 }, 0 },
    { "round", { 25, 16 }, 32 },
    { "length", { 3, 4 }, 5 },
    { "distance", { 1, 1, 4, 5 }, 5 },
    { "normalize", { 3, -4 }, 0.6, -0.8 },
    { "normalize", { 0, 0 }, 0, 0 },
    { "rotate", { 2, 0, pi / 2 }, 0, 2 },
    { "approach_point", { 0, 0, 6, 8, 5 }, 3, 4 },
    { "approach_point", { 1, 1, 1, 1, 0 }, 1, 1 },
    { "angle", { 1, 1, 1, 5 }, pi / 2 },
    { "angle_difference", { 0.1, 2 * pi - 0.1 }, -0.2 },
    { "lerp_angle", { 3, -3, 0.5 }, pi },
    { "approach_angle", { 3, -3, 0.1 }, 3.1 },
    { "approach_angle", { 3, -3, 1 }, -3 },
  }) do
    it(("%s(%s)"):format(case[1], table.concat(case[2], ", ")), function()
      local results = { neap.math[case[1]](unpack(case[2])) }
      assert.are.equal(#case - 2, #results)
      for index, result in ipairs(results) do
        assert.is_near(case[index + 2], result, 1e-12)
      end
    end)
  end

  it("ends a lerp exactly", function() assert.are.equal(0.1, neap.math.lerp(1e9, 0.1, 1)) end)

  it("refuses a range that is upside down, and what is not a number", function()
    assert.error_matches(function() neap.math.clamp(1, 2, 0) end, "'low' %(2%) must not be above 'high' %(0%)")
    assert.error_matches(function() neap.math.lerp(0, nil, 1) end, "neap.math.lerp: 'to' must be a finite number")
  end)
end)

describe("a random stream", function()
  local stream = neap.random.stream

  it("gives the numbers that it always has", function()
    assert.are.same(
      { "ab35c9e62d7f34eda850f09c00000013", "91cfe339bc5ec4efff532e0f00000019" },
      { stream(1).state, stream("cave").state }
    )
    local dice = stream(1)
    assert.are.same({ 847, 224, 0.57969550506229139 }, { dice:integer(1, 1000), dice:integer(1, 1000), dice:number() })
  end)

  it("goes on from a saved state, whatever else is drawn", function()
    local dice, other = stream(7), stream()
    dice:normal()
    other.state = dice.state
    math.random()
    assert.are.equal(dice:number(), other:number())
    assert.error_matches(function() other.state = "abc" end, "must be what a stream's 'state' gave, not \"abc\"")
  end)

  it("is even, and stays in range", function()
    local dice, counts, sum, squares, hits = stream(2), { 0, 0, 0 }, 0, 0, 0
    for _ = 1, 30000 do
      local roll, value, normal = dice:integer(-1, 1) + 2, dice:number(5, 6), dice:normal(10, 2)
      assert(value >= 5 and value < 6)
      counts[roll], sum, squares = counts[roll] + 1, sum + normal, squares + (normal - 10) ^ 2
      hits = hits + (dice:chance(0.1) and 1 or 0)
    end
    for _, count in ipairs(counts) do
      assert.is_near(10000, count, 300)
    end
    assert.is_near(3000, hits, 200)
    assert.is_near(10, sum / 30000, 0.05)
    assert.is_near(4, squares / 30000, 0.15)
    assert.error_matches(function() dice:integer(2, 1) end, "'high' must be 'low' or up to 2%^53 more")
    assert.error_matches(function() dice:number(2) end, "not 2 and nil")
  end)

  it("starts well apart for seeds that are close", function()
    local sum = 0
    for seed = 1, 2000 do
      sum = sum + math.abs(stream(seed):number() - stream(seed + 1):number())
    end
    assert.is_near(1 / 3, sum / 2000, 0.02)
  end)

  it("picks by weight, and shuffles into every order", function()
    local dice, counts = stream(3), {}
    for _ = 1, 6000 do
      for _, key in ipairs({ table.concat(dice:shuffle({ 1, 2, 3 })), (dice:pick({ "a", "b", "c" }, { 1, 0, 2 })) }) do
        counts[key] = (counts[key] or 0) + 1
      end
    end
    for _, order in ipairs({ "123", "132", "213", "231", "312", "321" }) do
      assert.is_near(1000, counts[order], 120)
    end
    assert.is_near(2000, counts.a, 150)
    assert.is_nil(counts.b)
    assert.is_nil((dice:pick({})))
    assert.are.same({ "a", 1 }, { dice:pick({ "a" }) })
  end)
end)

describe("noise", function()
  it(
    "gives the numbers that it always has",
    function() assert.is_near(-0.013793740843681, neap.random.noise(1, { octaves = 3 })(1.5, -2, 300), 1e-12) end
  )

  it("is smooth, stays from -1 to 1, and is not flat at whole numbers", function()
    local noise, low, high, sum = neap.random.noise("hills"), 0, 0, 0
    for x = -50, 50 do
      for y = -50, 50 do
        local value = noise(x, y / 3)
        assert(math.abs(value - noise(x + 0.001, y / 3)) < 0.004)
        low, high, sum = math.min(low, value), math.max(high, value), sum + value
      end
    end
    assert.is_true(low >= -1 and low < -0.5 and high > 0.5 and high <= 1)
    assert.is_near(0, sum / 101 ^ 2, 0.02)
    assert.is_true(noise(1) ~= neap.random.noise("caves")(1))
    assert.error_matches(function() noise(0 / 0) end, "noise: 'x' must be a finite number, not NaN")
  end)
end)

describe("neap.inspect", function()
  local inspect = neap.inspect

  it("shows a list first, then sorted keys, with text quoted", function()
    local value = { "a\n\27", 2, z = true, ["two words"] = {}, [7] = { 1 }, [false] = 0 }
    assert.are.equal('{ "a\\n\\27", 2, [7] = { 1 }, ["two words"] = {}, z = true, [false] = 0 }', inspect(value))
  end)

  it("breaks what is too long for a line", function()
    local long = ("x"):rep(80)
    assert.are.equal('{\n  a = {\n    "' .. long .. '",\n  },\n  b = 1,\n}', inspect({ a = { long }, b = 1 }))
  end)

  it("stops at cycles, and at its limits", function()
    local loop = { {}, { { 1 } } }
    loop[1].up = loop
    assert.are.equal("{ { up = <cycle> }, { {...} } }", inspect(loop, { depth = 2 }))
    assert.are.equal("{ 1, 2, ... 2 more }", inspect({ 1, 2, 3, 4 }, { items = 2 }))
  end)

  it("shows the fields of an object, and only names those inside it", function()
    local Bat = neap.component("Bat", { hp = 3 })
    local bat = neap.scene.spawn({ name = "Vlad", components = { Bat } }):get(Bat)
    assert.matches("^<Bat: 0x%x+> { hp = 3, node = <node: Vlad> }$", inspect(bat))
  end)
end)
