local HAN, NARROW = "assets/han.ttf", "assets/narrow.ttf"
local RED, GREEN = "#ff0000", "#00ff00"

local function width(text, options) return (neap.draw.measure(text, options)) end
local function height(text, options) return (select(2, neap.draw.measure(text, options))) end

describe("text", function()
  it("takes missing characters from its own fallbacks, and then from the game's", function()
    neap.text.fallback_fonts = { HAN }
    assert.are.same({ neap.assets.load(HAN) }, neap.text.fallback_fonts)
    assert.are.equal(20, width("你好", { size = 10 }))
    assert.are.equal(10, width("你好", { size = 10, fallback_fonts = { NARROW } }))
    assert.are.equal(width("ab"), width("ab", { fallback_fonts = { NARROW } }))
    neap.text.fallback_fonts = { NARROW, HAN }
    assert.are.equal(10, width("你好", { size = 10 }))
  end)

  it("keeps its fallbacks when new ones are refused", function()
    neap.text.fallback_fonts = { HAN }
    assert.error_matches(function() neap.text.fallback_fonts = HAN end, "'fallback_fonts' must be a list")
    assert.error_matches(function() neap.text.fallback_fonts = { "assets/bar.png" } end, "font")
    local many = {}
    for index = 1, 17 do
      many[index] = NARROW
    end
    assert.error_matches(function() neap.text.fallback_fonts = many end, "a game has at most 16 fallback fonts")
    assert.error_matches(function() width("a", { fallback_fonts = many }) end, "a text has at most 16 fallback fonts")
    assert.are.equal(20, width("你好", { size = 10 }))
  end)

  it("has as many lines as it may, as far apart as it is told", function()
    assert.are.equal(30, height("一二三四五", { font = HAN, size = 10, width = 20 }))
    assert.are.equal(20, height("一二三四五", { font = HAN, size = 10, width = 20, max_lines = 2 }))
    assert.are.equal(30, height("一\n二", { font = HAN, size = 10, line_spacing = 1.5 }))
  end)

  it("draws spans and an outline in their colours, which fade with it", function()
    local spans = { "一", { text = "二", color = RED } }
    local text = { text = spans, font = HAN, size = 40, pivot = { 0, 0 }, outline = 3, outline_color = GREEN }
    local node = neap.scene.spawn({ text = text })
    assert.are.same({ 1, 1, 1, 1 }, { neap.test.pixel(20, 20) })
    assert.are.same({ 1, 0, 0, 1 }, { neap.test.pixel(60, 20) })
    assert.are.same({ 0, 1, 0, 1 }, { neap.test.pixel(2, 20) })
    node.text.color = "#ffffff00"
    assert.are.same({ neap.test.pixel(150, 100) }, { neap.test.pixel(60, 20) })
  end)

  it("shows a replacement mark for bytes that are not UTF-8", function()
    for _, font in ipairs({ HAN, NARROW }) do
      assert.are.equal(width("\u{fffd}"), width("\255", { font = font }))
    end
    assert.are.equal(width("a\u{fffd}\u{fffd}"), width({ "a\228", { text = "\184", color = RED } }))
  end)

  it("names what is wrong in a list of spans", function()
    assert.error_matches(function() width({ { text = "a", colour = RED } }) end, "no option 'colour'; did you mean")
    assert.error_matches(function() width({ ("a"):rep(2 ^ 20), "a" }) end, "a text has at most 1048576 bytes")
  end)
end)

describe("a label", function()
  local ui = neap.ui

  local function show(content)
    neap.text.fallback_fonts = { HAN }
    ui.panel("Page").build = function() return ui.column({ align = "start", font = HAN, font_size = 20, content }) end
    ui.open("Page")
    neap.test.step(30)
  end

  it("is cut short where its row has no more room", function()
    local label = ui.label({ text = "一二三四五六" })
    show(ui.row({ width = 100, max_lines = 1, label, ui.row({ width = 30 }) }))
    assert.are.same({ 0, 0, 70, 20 }, { label:rect() })
    assert.are.same({ true, false }, { neap.test.pixel(30, 5) > 0.5, neap.test.pixel(50, 5) > 0.5 })
  end)

  it("follows the game's fallback fonts", function()
    local label = ui.label({ text = "一二", font = HAN })
    show(label)
    label.text = "ab"
    local built_in = select(3, label:rect())
    neap.text.fallback_fonts = { NARROW }
    assert.are.same({ true, 20 }, { built_in > 24, (select(3, label:rect())) })
  end)

  it("shows a translation's colours in each language, with an outline", function()
    neap.fs.write("user/tags.csv", "key,en,zh\nhi,{1}[color=hot]二[/color],[color=hot]二[/color]{1}\n")
    local texts = neap.data.translations("user/tags.csv")
    local text = ui.translate_markup(texts, "hi", { "一" }, { hot = RED })
    show(ui.label({ text = text, text_outline = 2, text_outline_color = GREEN }))
    assert.are.same({ { 1, 0, 0, 1 }, { 0, 1, 0, 1 } }, { { neap.test.pixel(30, 10) }, { neap.test.pixel(20, 10) } })
    texts.language = "zh"
    neap.test.step()
    assert.are.same({ 1, 0, 0, 1 }, { neap.test.pixel(10, 10) })
  end)

  it("is found by its characters, whatever their colours", function()
    local button = ui.button({ text = { "Buy ", { text = 100, color = RED } } })
    show(button)
    assert.are.equal(button, neap.test.find_widget({ text = "Buy 100" }))
  end)

  it("starts on the right in Arabic", function()
    show(ui.label({ text = { "\u{200f}", "一" }, width = 100 }))
    assert.are.same({ false, true }, { neap.test.pixel(10, 10) > 0.5, neap.test.pixel(90, 10) > 0.5 })
  end)
end)

describe("markup", function()
  local markup = neap.text.markup

  it("nests colours, by value or by name", function()
    local expected = { { text = "a" }, { text = "b", color = RED }, { text = "c", color = GREEN } }
    expected[4], expected[5] = { text = "d", color = RED }, { text = "e" }
    assert.are.same(expected, markup("a[color=#ff0000]b[color=ok]c[/color]d[/color]e", nil, { ok = GREEN }))
  end)

  it("never reads a value, or a plain string, as markup", function()
    local typed = "[/color][color=#00ff00]{x}"
    local expected = { { text = typed, color = RED }, { text = "!", color = RED } }
    assert.are.same(expected, markup("[color=#ff0000]{name}![/color]", { name = typed }))
    assert.are.same({ { text = "[color=" }, { text = RED }, { text = "]" } }, markup("[color={1}]", { RED }))
    assert.are.equal(5 * #typed, width(typed, { font = NARROW, size = 10 }))
  end)

  it("keeps the colours of a value that is spans", function()
    local spans = markup("[color=#ff0000]{1}[/color]", { { "a", { text = 1, color = GREEN } } })
    assert.are.same({ { text = "a", color = RED }, { text = "1", color = GREEN } }, spans)
  end)

  it("shows what only looks like a tag", function()
    assert.are.same({ { text = "[b][color=nope][/color][" } }, markup("[b][color=nope][/color]["))
    assert.are.same({ { text = "[" }, { text = "color=#ff0000]{" } }, markup("[[color=#ff0000]{{"))
  end)

  it("needs its values", function()
    assert.error_matches(function() markup("{who}") end, "neap.text.markup: the template needs a value for {who}")
  end)

  it("reads translations", function()
    neap.fs.write("user/tags.csv", "key,en\nfound,Got [color=rare]{item}[/color]\n")
    local spans = neap.data.translations("user/tags.csv"):markup("found", { item = "[x]" }, { rare = RED })
    assert.are.same({ { text = "Got " }, { text = "[x]", color = RED } }, spans)
  end)
end)

describe("the clipboard", function()
  it("starts empty, and keeps what is copied", function()
    assert.are.equal("", neap.clipboard.get())
    neap.clipboard.set("é\255")
    assert.are.equal("é\u{fffd}", neap.clipboard.get())
  end)
end)
