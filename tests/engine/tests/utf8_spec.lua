describe("utf8", function()
  local text = "aé€😀"

  it("encodes and decodes codes of every length", function()
    assert.equal(text, utf8.char(97, 0xE9, 0x20AC, 0x1F600))
    assert.same({ 97, 0xE9, 0x20AC, 0x1F600 }, { utf8.codepoint(text, 1, -1) })
    assert.equal(0x7FFFFFFF, utf8.codepoint(utf8.char(0x7FFFFFFF), 1, 1, true))
  end)

  it("counts characters, or finds the first bad byte", function()
    assert.equal(4, utf8.len(text))
    assert.equal(2, utf8.len(text, 4))
    for _, bad in ipairs({ "\xFF", "\x80", "\xC0\x80", "\xE2\x82", "\xED\xA0\x80", "\xF4\x90\x80\x80" }) do
      assert.same({ nil, 2 }, { utf8.len("a" .. bad) })
    end
  end)

  it("finds where characters start", function()
    assert.same(
      { 4, 7, 4, 11 },
      { utf8.offset(text, 3), utf8.offset(text, -1), utf8.offset(text, 0, 6), utf8.offset(text, 5) }
    )
    assert.is_nil(utf8.offset(text, 6))
  end)

  it("iterates by code and by pattern", function()
    local codes = {}
    for at, code in utf8.codes(text) do
      codes[at] = code
    end
    assert.same({ 97, 0xE9, [4] = 0x20AC, [7] = 0x1F600 }, codes)
    assert.equal(5, select(2, (text .. "\0"):gsub(utf8.charpattern, "")))
  end)

  it("refuses bad arguments as Lua 5.4 does", function()
    assert.has_error(function() utf8.char(-1) end, "bad argument #1 to 'char' (value out of range)")
    assert.has_error(function() utf8.len(nil) end, "bad argument #1 to 'len' (string expected, got nil)")
    assert.has_error(function() utf8.codepoint("\xFF") end, "invalid UTF-8 code")
    assert.has_error(function() utf8.offset(text, 1, 3) end, "initial position is a continuation byte")
  end)
end)
