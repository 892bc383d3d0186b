local function from_text(text, options)
  neap.fs.write("user/t.csv", text)
  return neap.data.translations("user/t.csv", options)
end

describe("translations", function()
  local strings
  before_each(function() strings = neap.data.translations("assets/strings.csv") end)

  it("start in the fallback language, and leave out the notes", function()
    assert.are.same({ "en", "pt", "pt-BR" }, strings.languages)
    assert.are.same({ "en", "en", "Bus" }, { strings.language, strings.fallback, strings:get("bus") })
    assert.are.equal("Autocarro", neap.data.translations("assets/strings.csv", { fallback = "PT" }):get("bus"))
  end)

  it("fall back from a region to its language, and then to the fallback", function()
    strings.language = "pt_br"
    assert.are.same(
      { "pt-BR", "Ônibus", "Olá, Ada!", "Quit" },
      { strings.language, strings:get("bus"), strings:get("greeting", { name = "Ada" }), strings:get("quit") }
    )
    strings.language = "pt-AO"
    assert.are.equal("pt", strings.language)
    assert.error_matches(function() strings.language = "fr" end, "has no language \"fr\"; the choices are 'en', ")
  end)

  it("say when the language changes", function()
    local heard = {}
    neap.events.on("language_changed", function(language) heard[#heard + 1] = language end)
    for _, language in ipairs({ "en", "pt", "pt", "en" }) do
      strings.language = language
    end
    assert.are.same({ "pt", "en" }, heard)
  end)

  it("give a missing key itself, with one warning", function()
    assert.are.same({ "qiut", "qiut" }, { strings:get("qiut"), strings:get("qiut") })
    assert.are.same({ false, true }, { strings:has("qiut"), strings:has("quit") })
    assert.are.equal(1, #neap.test.log())
    assert.matches("has no text for the key \"qiut\"; did you mean 'quit'", neap.test.log()[1].message)
  end)

  it("fill placeholders with values that stay text", function()
    local texts = from_text('key,en\na,"{b} {{a}} {a}{a} 100% { } {1}\r\n{名}"')
    assert.are.equal("%1{a} {a} 22 100% { } x\nfalse", texts:get("a", { "x", a = 2, b = "%1{a}", ["名"] = false }))
    assert.error_matches(function() texts:get("a", { a = 1 }) end, '"a" needs a value for {b}')
  end)

  it("read words that look like types, under a title", function()
    local texts = from_text("Menu texts\nID;English;Deutsch\ndate;Date;Datum\nnumber;Number;Zahl")
    texts.language = "deutsch"
    assert.are.equal("Datum", texts:get("date"))
  end)

  it("keep their language when the file changes", function()
    local texts = from_text("key,en,de\nyes,Yes,Ja")
    texts.language = "de"
    assert.are.equal("Ja", texts:get("yes"))
    from_text("key,en,fr,de\nyes,Yes,Oui,Jawohl")
    assert.are.equal("Jawohl", texts:get("yes"))
    assert.error_matches(function() from_text("key,en\nyes,Yes\nyes,No") end, "duplicate key")
    assert.are.equal("Jawohl", texts:get("yes"))
  end)
end)
