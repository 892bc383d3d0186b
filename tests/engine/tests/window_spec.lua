local function refuses(message, field, value)
  local ok, raised = pcall(function() neap.window[field] = value end)
  assert.is_false(ok)
  assert.are.equal(message, raised:match("^tests/window_spec.lua:%d+: (.*)"))
end

describe("the window", function()
  it("has its size and state also when there is none", function()
    local window = neap.window
    assert.are.same({ neap.screen.size() }, { window.width, window.height })
    assert.are.same({ 1, true, false }, { window.dpi_scale, window.focused, window.fullscreen })
  end)

  it("keeps the title and the fullscreen state that it is given", function()
    neap.window.title, neap.window.fullscreen = "Marée ☾", true
    neap.test.step(1)
    assert.are.same({ "Marée ☾", true }, { neap.window.title, neap.window.fullscreen })
  end)

  it("refuses a title that a window system could not take", function()
    neap.window.title = "Kept"
    refuses("neap.window: 'title' must be a string, not 3", "title", 3)
    refuses("neap.window: 'title' must be one line of text, not the string \"a\\0b\"", "title", "a\0b")
    refuses("neap.window: 'title' must be at most 1024 bytes long, not 1025", "title", ("x"):rep(1025))
    refuses("neap.window: 'title' is not valid UTF-8", "title", "\255")
    assert.are.equal("Kept", neap.window.title)
  end)

  it("is strict about its other fields", function()
    refuses("neap.window: 'fullscreen' must be a boolean, not \"yes\"", "fullscreen", "yes")
    refuses("'width' of neap.window is read-only", "width", 3)
    refuses("neap.window has no field 'titel'; did you mean 'title'?", "titel", "A")
  end)
end)
