local kit = require("widget_kit")

local ui, same, step = neap.ui, assert.are.same, neap.test.step
local box, colors, show = kit.box, kit.colors, kit.show

-- 16 by 8 pixels: red on the left, green on the right.
local IMAGE = "assets/halves.png"
local RED, GREEN, BLUE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#000000"

local function shows(expected, ...) assert.are.equal(table.concat(expected, " "), colors(...)) end

describe("a box", function()
  it("has a background, a border inside its edges, and round corners", function()
    show(box(40, 40, { margin = 10, background = RED, border_color = GREEN, border_width = 2, radius = 12 }))
    shows({ BLACK, GREEN, GREEN, RED, BLACK }, 9, 30, 10, 30, 11, 30, 12, 30, 11, 11)
  end)

  it("is drawn above the scene and the managers, and goes when it is destroyed", function()
    neap.manager("Hud").draw = function() neap.draw.rect(0, 0, 40, 40, { color = BLUE }) end
    local cover = show(box(20, 20, { background = RED }))
    step()
    shows({ RED, BLUE }, 10, 10, 30, 30)
    cover:destroy()
    shows({ BLUE }, 10, 10)
  end)

  it("fades, moves and scales with all that is in it", function()
    local outer = show(box(40, 40, { alpha = 0.5, offset_x = 100, scale = 0.5, box(nil, nil, { background = RED }) }))
    shows({ BLACK, "#800000", "#800000", BLACK }, 109, 20, 110, 20, 129, 20, 130, 20)
    outer.visible = false
    shows({ BLACK }, 120, 20)
  end)

  it("cuts off what is in it if it clips, and nothing that follows", function()
    local wide = box(100, 100, { background = RED })
    local outer = box(30, 20, { clip = true, box(20, 30, { clip = true, wide }) })
    show(ui.row({ outer, box(10, 50, { background = GREEN }) }))
    shows({ RED, BLACK, BLACK, GREEN }, 19, 19, 20, 19, 19, 20, 35, 45)
    outer.clip = false
    shows({ RED, BLACK }, 19, 29, 19, 30)
  end)
end)

describe("a picture", function()
  it("is contained in its box, covers it, or is stretched", function()
    local image = show(ui.image({ image = IMAGE, width = 40, height = 40, filter = "nearest" }))
    shows({ BLACK, RED, GREEN }, 5, 9, 5, 10, 35, 29)
    image.fit, image.tint = "stretch", "#808080"
    shows({ "#800000", "#008000" }, 0, 0, 39, 39)
    image.fit, image.tint, image.region = "cover", nil, { 6, 0, 10, 2 }
    shows({ GREEN, GREEN, BLACK }, 0, 0, 39, 39, 40, 0)
  end)

  it("keeps its edges as a nine-slice, and as a skin", function()
    local frame = show(ui.nine_slice({ image = IMAGE, borders = { 8, 2, 2, 2 }, width = 100, height = 50 }))
    shows({ RED, GREEN, GREEN }, 7, 25, 8, 25, 99, 49)
    frame.border_scale = 3
    shows({ RED, GREEN }, 23, 25, 24, 25)
    frame:destroy()
    ui.theme({ card = { skin = { image = IMAGE, borders = { 2, 2, 8, 2 } } } })
    show(box(100, 50, { style = "card" }))
    shows({ RED, RED, GREEN }, 0, 0, 91, 25, 92, 25)
  end)

  it("holds its image for as long as it shows it", function()
    local function is_held(path) return neap.assets.info(path).count > 0 end
    local function counts() return { is_held(IMAGE), is_held("assets/quad.png") } end
    local image = ui.image({ image = IMAGE })
    show(ui.stack({ image }))
    image.image = "assets/quad.png"
    step()
    same({ false, true }, counts())
    image:destroy()
    same({ false, false }, counts())
  end)

  it("follows its file, and takes the new size", function()
    neap.fs.write("user/mod/quad.png", neap.fs.read(IMAGE))
    local image = show(ui.image({ image = "assets/quad.png", anchor = "top_left" }))
    assert.are_not.same({ "0 0 16 8" }, kit.rects(image))
    neap.fs.mount("user/mod", "assets")
    step()
    same({ "0 0 16 8" }, kit.rects(image))
    shows({ RED, GREEN }, 2, 2, 12, 2)
  end)
end)

describe("a progress bar", function()
  it("fills by its value, within its range", function()
    local bar = show(ui.progress_bar({ width = 100, height = 10, radius = 0, background = BLUE, fill_color = RED }))
    shows({ BLUE }, 0, 5)
    bar.min, bar.max, bar.value = 10, 50, 20
    shows({ RED, BLUE }, 24, 5, 25, 5)
    bar.value = 99
    shows({ RED, BLACK }, 99, 5, 100, 5)
  end)
end)

describe("a scroll view", function()
  it("shows a part of its children, and a bar while there is more", function()
    local second = box(50, 100, { background = GREEN })
    local view =
      ui.scroll_view({ width = 100, height = 100, bar_color = BLUE, box(50, 100, { background = RED }), second })
    show(view)
    shows({ RED, BLACK, BLUE, BLACK }, 5, 99, 5, 100, 94, 20, 94, 80)
    view.scroll_y = 90
    shows({ RED, GREEN, BLACK, BLUE }, 5, 9, 5, 10, 94, 20, 94, 80)
    second:destroy()
    shows({ BLACK, BLACK }, 94, 20, 94, 80)
  end)
end)

describe("the theme", function()
  it("lays a widget's own values over its style's, and those over its kind's", function()
    ui.theme({
      row = { gap = 1, radius = 1, grow = 1 },
      base = { gap = 2, radius = 2 },
      wide = { extends = "base", gap = 3 },
    })
    local row = ui.row({ style = "wide", radius = 4 })
    same({ 3, 4, 1 }, { row.gap, row.radius, row.grow })
    row.radius = nil
    assert.are.equal(2, row.radius)
    row.style = nil
    same({ 1, 1 }, { row.gap, row.radius })
  end)

  it("restyles open widgets, and a cancelled one leaves no trace", function()
    local label = ui.label({ text = "a" })
    local panel = show(ui.column({ style = "panel", label }))
    local color, padding = label.color, panel.padding
    local theme = ui.theme({ default = { color = GREEN }, panel = { background = RED } })
    same({ GREEN, padding }, { label.color, panel.padding })
    shows({ RED }, 160, 90)
    theme:cancel()
    assert.are.equal(color, label.color)
    assert.are_not.equal(RED, colors(160, 90))
  end)

  it("has looks for being hovered, pressed, focused and disabled, which a text inside inherits", function()
    local looks = { color = "#000001" }
    for index, state in ipairs({ "hover", "pressed", "focused", "disabled" }) do
      looks[state] = { color = "#00000" .. index + 1 }
    end
    ui.theme({ moody = looks })
    local label = ui.label({ text = "a" })
    local button = ui.button({ style = "moody", width = 50, height = 50, label })
    local root, seen = show(ui.stack({ button })), {}
    for _, action in ipairs({
      function() neap.test.move_mouse(200, 100) end,
      function() neap.test.move_mouse(10, 10) end,
      function() neap.test.press("mouse:left") end,
      function()
        neap.test.release("mouse:left")
        step()
        neap.test.press("key:tab")
        button:focus()
      end,
      function() root.enabled = false end,
    }) do
      action()
      step()
      seen[#seen + 1] = label.color:sub(-1)
    end
    assert.are.equal("12345", table.concat(seen))
  end)

  it("refuses what is wrong, and takes nothing of it", function()
    local function refuses(styles, message)
      assert.error_matches(function() ui.theme(styles) end, message)
    end
    refuses({ a = { colour = RED } }, "the style 'a' cannot set 'colour'; did you mean 'color'")
    refuses({ a = { hovr = {} } }, "did you mean 'hover'")
    refuses({ a = { hover = { gap = "x" } } }, "'a.hover.gap' must be a finite number")
    refuses({ a = { extends = "panle" } }, "'a' extends 'panle', which is no style; did you mean 'panel'")
    refuses({ a = { extends = "b" }, b = { extends = "a" } }, "extends itself")
    refuses({ a = { font = "assets/none.ttf" } }, "was not found")
    assert.error_matches(function() ui.row({ style = "a" }) end, "the theme has no style 'a'")
  end)
end)

describe("the default styles", function()
  it("can be scaled, while a game's own values stay", function()
    local button = ui.button({ text = "Play" })
    local theme = ui.theme({ button = { radius = 3 } }, { default_scale = 0.5 })
    assert.are.same({ 8, { 8, 4.5 }, 3 }, { button.font_size, button.padding, button.radius })
    theme:cancel()
    assert.are.same({ 16, { 16, 9 }, 8 }, { button.font_size, button.padding, button.radius })
  end)

  it("lie under any number of themes, as from a slider that cancels none", function()
    local last
    for count = 1, 2000 do
      last = ui.theme({ button = { radius = count } }, { default_scale = count == 1000 and 2 or nil })
    end
    local button = ui.button({ text = "Play" })
    assert.are.same({ 32, 2000 }, { button.font_size, button.radius })
    last:cancel()
    assert.are.same({ 32, 1999 }, { button.font_size, button.radius })
  end)
end)
