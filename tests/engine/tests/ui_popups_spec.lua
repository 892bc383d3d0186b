local kit = require("controls_kit")

local ui, test, same, step = neap.ui, neap.test, assert.are.same, neap.test.step

describe("a popup", function()
  local FONTS = { "assets/han.ttf" }

  it("has the fonts of its drop-down, and takes coloured text", function()
    local options = { { value = 1, text = { { text = "中", color = "#ff0000" } } } }
    kit.show(ui.column({ fallback_fonts = FONTS, ui.drop_down({ id = "choice", options = options }) }))
    test.click({ id = "choice" })
    same(FONTS, test.find_widget({ text = "中" }).fallback_fonts)
  end)

  it("has the fonts of the widget whose tooltip it is, and takes coloured text", function()
    kit.show(kit.button("a", 0, 0, { fallback_fonts = FONTS, tooltip = { 1, { text = "中", color = "#ff0000" } } }))
    test.move_mouse(10, 10)
    step(40)
    same(FONTS, test.find_widget({ text = "1中" }).fallback_fonts)
  end)

  it("does not show for a widget that its function destroys", function()
    local function tooltip(button)
      button:destroy()
      return "Gone"
    end
    kit.show(ui.stack({ kit.button("a", 0, 0, { tooltip = tooltip }) }))
    test.move_mouse(10, 10)
    step(40)
    same(nil, test.find_widget({ text = "Gone" }))
  end)

  it("has the fonts of what is dragged", function()
    local label = ui.label({ text = "中", drag_data = 1, fallback_fonts = FONTS })
    kit.modal(label)
    kit.tap("key:g")
    local ghost = test.find_widget({ text = "中" })
    same({ false, FONTS }, { ghost == label, ghost.fallback_fonts })
  end)
end)
