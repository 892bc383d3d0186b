local function tap(control)
  neap.test.press(control)
  neap.test.step()
  neap.test.release(control)
  neap.test.step()
end

describe("the example", function()
  before_each(neap.test.start)

  it("gives the second pad a disc of its own", function()
    neap.input.virtual_device()
    neap.input.virtual_device():set("pad:left_stick", 1, 0)
    neap.test.step(30)
    assert.are.equal(350, neap.scene.find("player 1").x)
    assert.is_true(neap.scene.find("player 2").x > 490)
  end)

  it("rebinds the dash from its menu", function()
    for _, control in ipairs({ "key:escape", "key:enter", "key:j", "key:space" }) do
      tap(control)
    end
    assert.are.same({ "key:j", {} }, { neap.input.controls("dash")[1], neap.input.contexts() })
  end)
end)
