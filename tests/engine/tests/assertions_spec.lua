-- Uses `pcall` and `==` to judge the assertions, so that a broken one cannot vouch for itself.
local function fails_with(expected, fn)
  local ok, message = pcall(fn)
  if ok then error("it passed", 2) end
  local place, text = message:match("^(.-):%d+: (.*)$")
  if not place:find("assertions_spec.lua$") or text ~= expected then error("it failed with: " .. message, 2) end
end

describe("assert", function()
  it("can be called like Lua's own", function()
    assert(select("#", assert(1, 2, nil)) == 3)
    fails_with("assertion failed!", function() assert(false) end)
    fails_with("why", function() assert(nil, "why") end)
  end)

  it("takes every spelling", function()
    assert.are.equal(1, 1)
    assert.is_equal(1, 1)
    assert.are_not.equals(1, 2)
    assert.is.Not.Nil(false)
    assert.is_not_true(1)
    assert.True(true)
    assert.is.falsy(nil)
    assert.is_function(print)
    assert.does_not.match("b", "a")
    assert.has_no.errors(function() end)
    assert.is_not.unique({ {}, {} }, true)
    fails_with("assert.is_not.Nil failed\nexpected: not nil\n     got: nil", function() assert.is_not.Nil(nil) end)
    fails_with("assert.is_not does not say what to check", function() assert.is_not(1) end)
    assert.error_matches(
      function() assert.are.smae(1, 1) end,
      "^assert.are.smae is not an assertion; there are: .*same"
    )
  end)

  it("shows what was expected and what came", function()
    fails_with('assert.equal failed\nexpected: 1\n     got: "1"', function() assert.equal(1, "1") end)
    fails_with("sum\nexpected: 0.3\n     got: 0.30000000000000004", function() assert.equal(0.3, 0.1 + 0.2, "sum") end)
    fails_with("hp\nexpected: true\n     got: 1", function() assert.message("hp").is_true(1) end)
    fails_with("assert.near failed\nexpected: 1 +/- 0.1\n     got: nan", function() assert.near(1, 0 / 0, 0.1) end)
    fails_with(
      "assert.near takes the expected number, the actual number and a tolerance",
      function() assert.near(1, 1) end
    )
  end)

  it("finds the first difference between tables", function()
    fails_with(
      "assert.same failed\nexpected: { a = { 1, 2 } }\n     got: { a = { 1, 2, false } }\n"
        .. "first difference at .a[3]: expected nil, got false",
      function() assert.same({ a = { 1, 2 } }, { a = { 1, 2, false } }) end
    )
  end)

  it("compares cycles, and handles by identity", function()
    local a, b = {}, {}
    a.next, b.next = a, b
    assert.same(a, b)
    assert.not_same(setmetatable({}, { __metatable = false }), setmetatable({}, { __metatable = false }))
  end)

  it("matches patterns and plain text", function()
    assert(assert.matches("(%d+)", "hp 12") == "12")
    assert.matches("a.(", "a.(", 1, true)
    fails_with(
      'assert.matches failed\nexpected: a string matching "a"\n     got: nil',
      function() assert.matches("a", nil) end
    )
  end)

  it("checks errors by their whole text, their value or a pattern", function()
    local function boom() error("big boom") end
    assert(assert.has_error(boom, "big boom") == "big boom")
    assert.has_error(function() error({ code = 1 }) end, { code = 1 })
    assert.error_matches(boom, "^big")
    assert.error_matches(boom, "assertions_spec.lua:%d+: big")
    assert(not pcall(assert.has_error, boom, "boom"))
    assert(not pcall(assert.error_matches, boom, "small"))
    fails_with(
      "assert.has_error failed\nexpected: an error\n     got: no error",
      function() assert.has_error(os.time) end
    )
    fails_with("assert.has_error takes a function to call, not nil", function() assert.has_error(nil) end)
  end)
end)

describe("a spy", function()
  it("is a function that counts its calls and passes them on", function()
    local double = spy.new(function(x) return 2 * x end)
    assert.spy(double).was_not_called()
    assert(type(double) == "function" and double(4) == 8 and #double.calls == 1)
    assert.spy(double).was.called(1)
    assert.spy(double).was.called_at_most(1)
    assert.spy(double).returned_with(8)
    fails_with(
      "assert.spy(...).was.called failed\nexpected: called 2 times\n     got: 1 call\n  (4)",
      function() assert.spy(double).was.called(2) end
    )
    double:clear()
    assert.spy(double).was.called(0)
  end)

  it("remembers arguments as they were, and takes matchers", function()
    local listener, list = spy.new(), { 1 }
    listener(list, "hit", 3)
    list[1] = 2
    assert.spy(listener).was.called_with({ 1 }, "hit", 3)
    assert.spy(listener).was.called_with(match.is_ref(list), match._, match.is_near(3.1, 0.2))
    assert.spy(listener).was.called_with({ match.is_number() }, match.matches("^h"), match.is_not.string())
    assert.spy(listener).was_not.called_with({ 2 }, "hit", 3)
    assert.spy(listener).was_not.called_with(match._, "hit")
    assert.spy(listener).was_not.called_with(match._, match.any_of(match.is_nil(), match.is_table()), 3)
  end)

  it("can stand in for an inherited method and give it back", function()
    local object = setmetatable({}, { __index = { size = function() return 3 end } })
    spy.on(object, "size")
    assert(object:size() == 3)
    assert.spy(object.size).was.called_with(object)
    object.size:revert()
    assert(rawget(object, "size") == nil)
  end)

  it("leaves other functions without fields", function()
    spy.new()
    fails_with("attempt to index a function value", function() return fails_with.calls end)
  end)
end)

describe("a stub", function()
  it("answers in place of the function", function()
    local dice = { roll = function() return "real" end }
    stub(dice, "roll")
    assert(dice.roll() == nil)
    dice.roll.returns(4).on_call_with("lucky").returns(6)
    assert(dice.roll() == 4 and dice.roll("lucky") == 6)
    assert.stub(dice.roll).was.called(3)
    dice.roll:revert()
    assert(dice.roll() == "real")
  end)

  it("covers a whole table as a mock", function()
    local shop = mock({ till = { open = function() return "real" end } }, true)
    assert(shop.till.open() == nil)
    assert.stub(shop.till.open).was.called()
    assert(mock.revert(shop).till.open() == "real")
  end)
end)
