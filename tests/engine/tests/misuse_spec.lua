-- Mistakes that must not hang the engine, tear its state, or give one of Lua's own errors. tests/abuse looks for more.

local spawn, step, ui = neap.scene.spawn, neap.test.step, neap.ui

local function refuses(text, action, ...)
  local ok, message = pcall(action, ...)
  assert.is_false(ok)
  assert(message:find(text, 1, true) and message:find("^tests/misuse_spec"), message)
end

describe("misuse:", function()
  it("a scope that listens to a closed server can still end", function()
    local server = assert(neap.net.listen(0))
    server:close()
    local node = spawn({ components = { neap.component("Ear") } })
    assert.is_false(node:components()[1]:on(server, "connect", print).active)
    node:destroy()
    assert.is_false(node.alive)
  end)

  it("a tween leaves the insides of the engine's objects alone", function()
    local node, other, timer = spawn({}), spawn({ x = 9 }), neap.timer.after(1, print)
    refuses("the values must be a table such as { x = 10 }, not a node", neap.tween.to, node, 1, other)
    refuses("the values must be a table such as { x = 10 }, not a node", neap.tween.to, node, 1, {}, { from = other })
    refuses("a node has no field 0", neap.tween.to, node, 1, { [0] = 5 })
    refuses("a timer has no field 5", neap.tween.to, timer, 1, { [5] = 5 })
    local list = { 0, 0 }
    neap.tween.to(list, 0, { [2] = 5 })
    step()
    assert.same({ 0, 5 }, list)
  end)

  it("a handle is not filled or shuffled as a list", function()
    local timer, stream = neap.timer.after(1, print), neap.random.stream(1)
    spawn({ area = { circle = 5 } })
    refuses("'into' must be a list, not a timer", neap.areas.at_point, 0, 0, nil, timer)
    refuses("'list' must be a list, not a timer", stream.shuffle, stream, timer)
    refuses("'list' must be a list, not a timer", stream.pick, stream, timer)
    assert.is_true(timer.active)
  end)

  it("a metatable gets nothing past the check of a list or a map", function()
    local states = setmetatable({}, { __index = { idle = {} } })
    refuses(
      "'spec.states' must be a table, not a table with",
      neap.fsm.define,
      "A",
      { initial = "idle", states = states }
    )
    local children = setmetatable({}, { __index = { 5 }, __len = function() return 1 end })
    refuses("'prefab.children' must be a list, not a table with", spawn, { children = children })
    local of_a_class = setmetatable({ {} }, { __index = { length = print } })
    assert.equal(1, #spawn({ children = of_a_class }):children())
  end)

  local function doubled(wrap)
    local inner = {}
    for _ = 1, 40 do
      inner = wrap(inner)
    end
    return inner
  end

  it("a spec whose tables stand for a trillion nodes is refused, and the next one is not", function()
    local fractal = doubled(function(inner) return { children = { inner, inner } } end)
    refuses("'prefab' has more than 4000000 tables, counting each use of one", spawn, fractal)
    assert.equal(1, #spawn({ children = { {} } }):children())
    local nested = doubled(function(inner) return { initial = "a", states = { a = inner, b = inner } } end)
    refuses("'spec' has more than 4000000 tables", neap.fsm.define, "A", nested)
  end)

  it("defaults and overrides whose tables share each other are merged", function()
    local function branching(name)
      return doubled(function(inner) return { left = inner, right = inner, [name] = true } end)
    end
    local Tree = neap.component("Tree", { root = branching("old") })
    local twig = spawn({ components = { Tree({ root = branching("new") }) } }):get(Tree).root
    for level = 1, 39 do
      twig = level % 2 == 0 and twig.left or twig.right
    end
    assert.same({ left = {}, right = {}, old = true, new = true }, twig)
  end)

  it("a table does not pass for an object whose module has not loaded, and the real one then does", function()
    local function define(tree)
      local states = { idle = { tree = tree } }
      return neap.fsm.define("A", { initial = "idle", states = states })
    end
    refuses("must be a tree's definition", define, { name = "Hunt" })
    assert.equal("A", define(neap.bt.define("Hunt", neap.bt.wait(1))).name)
    refuses("'texts' must be translations, not a table", ui.translate, {}, "quit")
    assert.equal("Quit", ui.translate(neap.data.translations("assets/strings.csv"), "quit").value)
  end)

  it("a table that can be called is a panel's transition, as it is any other callback", function()
    local comings = {}
    local transition = setmetatable({}, { __call = function(_, _, is_coming) table.insert(comings, is_coming) end })
    ui.panel("Form", { transition = transition }).build = function() return ui.stack() end
    ui.open("Form")
    assert.same({ true }, comings)
  end)

  it("a text whose size is no number still has a place", function()
    ui.theme({}, { default_scale = 1e308 })
    ui.panel("Form").build = function()
      return ui.column({
        ui.drop_down(),
        ui.label({ text = "a\nb", font_size = 1e308, line_spacing = 1e308 }),
      })
    end
    local first, second = unpack(ui.open("Form").root:children())
    step()
    assert.equal(1e9, first.font_size)
    for _, number in ipairs({ second:rect() }) do
      assert.is_true(number >= 0 and number < math.huge)
    end
  end)

  it("a grid is made from only so many layers", function()
    local map, layers = spawn({ tilemap = { map = "assets/level.tmx" } }).tilemap, {}
    for index = 1, 255 do
      layers[index] = "ground"
    end
    assert.equal(8, map:grid(layers).columns)
    layers[256] = "ground"
    refuses("'layers' can name at most 255 layers, not 256", map.grid, map, layers)
  end)

  it("the methods of panels and of kinds of widget check self", function()
    ui.panel("Form").build = function() return ui.column({ ui.text_field(), ui.list(), ui.label() }) end
    local panel = ui.open("Form")
    local field, list, label = unpack(panel.root:children())
    local insert, rect = field.insert, field.rect
    refuses("Panel:cancel: 'self' must be a panel, not nil (use ':')", panel.cancel)
    refuses([[text_field:insert: 'self' must be a widget, not "a" (use ':')]], insert, "a")
    refuses("list:scroll_to: 'self' must be a list, not the label", list.scroll_to, label, 1)
    field:destroy()
    refuses("the text_field has been destroyed", insert, field, "a")
    refuses("the text_field has been destroyed", rect, field)
  end)
end)
