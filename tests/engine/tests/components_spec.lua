local step, spawn = neap.test.step, neap.scene.spawn

local function add(component) return spawn({}):add(component) end

describe("a component", function()
  it("copies plain defaults, and shares those with a metatable", function()
    local shared, ring = setmetatable({}, {}), {}
    ring.next = ring
    local Bag = neap.component("Bag", { items = { { "key" } }, shared = shared, ring = ring })
    local a, b = add(Bag), add(Bag)
    a.items[1][1] = "gem"
    assert.are.equal("key", b.items[1][1])
    assert.are.equal(shared, b.shared)
    assert.is_true(a.ring.next == a.ring and a.ring ~= b.ring)
  end)

  it("takes overrides of declared defaults, merging tables and replacing lists", function()
    local Bat = neap.component("Bat", { speed = 1, angry = true, stats = { hp = 3, mp = 2 }, path = { 1, 2 } })
    local bat = add(Bat({ angry = false, stats = { hp = 9 }, path = { 5 } }))
    bat.mood = "calm"
    assert.are.same(
      { speed = 1, angry = false, stats = { hp = 9, mp = 2 }, path = { 5 }, mood = "calm" },
      neap.fields(bat)
    )
    assert.error_matches(
      function() Bat({ sped = 2 }) end,
      "Bat has no default 'sped' to override; did you mean 'speed'"
    )
  end)

  it("refuses reserved names as defaults", function()
    for name in ("init update draw destroyed reloaded node enabled after every tween task on own"):gmatch("%S+") do
      assert.error_matches(function() neap.component("C", { [name] = 1 }) end, "'" .. name .. "' is reserved")
    end
  end)

  it("refuses a second type of its name, and a hook that is no function", function()
    local Bat = neap.component("Bat")
    assert.error_matches(function() neap.component("Bat") end, "already a component named 'Bat'")
    assert.error_matches(function() Bat.update = 5 end, "'update' is a hook and must be a function, not 5")
  end)

  it("names a hook that has been overwritten with something else, when it is due", function()
    local function refuses(hook, owner, action)
      local text = ("'%s' of %s is a hook and must be a function, not 5"):format(hook, owner)
      assert.error_matches(action, text, 1, true)
    end
    local Bat, Game, Menu = neap.component("Bat"), neap.manager("Game"), neap.ui.panel("Menu")
    local function overwrite(holder, hook)
      holder[hook] = function() end
      holder[hook] = 5
    end
    local bat = add(Bat)
    for holder, owner in pairs({
      [Bat] = "an instance of Bat",
      [bat] = "an instance of Bat",
      [Game] = "the manager 'Game'",
    }) do
      for _, hook in ipairs({ "fixed_update", "update", "late_update", "draw" }) do
        overwrite(holder, hook)
        refuses(hook, owner, step)
        holder[hook] = nil
        step()
      end
    end
    overwrite(Bat, "destroyed")
    refuses("destroyed", "an instance of Bat", function() bat.node:destroy() end)
    overwrite(Bat, "init")
    refuses("init", "an instance of Bat", function() add(Bat) end)
    overwrite(Menu, "build")
    refuses("build", "the panel 'Menu'", function() neap.ui.open("Menu") end)
  end)

  it("updates type by type, by priority and definition, each in creation order", function()
    local log = {}
    local function define(name, priority)
      local Type = neap.component(name, { id = 0 }, { priority = priority })
      function Type:update() log[#log + 1] = name .. self.id end
      return Type
    end
    local A, B, C = define("a", 0), define("b", 0), define("c", 1)
    spawn({ components = { B({ id = 1 }), A({ id = 2 }) } })
    spawn({ components = { A({ id = 3 }), C({ id = 4 }) } })
    step(1)
    assert.are.same({ "c4", "a2", "a3", "b1" }, log)
  end)

  it("is in a pass only if it existed at the start and has not ended", function()
    local log, victim = {}, nil
    local Cell = neap.component("Cell", { id = 0 })
    function Cell:update()
      log[#log + 1] = self.id
      if self.id == 1 and victim.alive then
        victim:destroy()
        add(Cell({ id = 3 }))
      end
    end
    add(Cell({ id = 1 }))
    victim = add(Cell({ id = 2 })).node
    step(2)
    assert.are.same({ 1, 1, 3 }, log)
  end)

  it("keeps creation order through much churn", function()
    local Cell, live, made, seen = neap.component("Cell", { id = 0 }), {}, 0, nil
    function Cell:update() seen[#seen + 1] = self.id end
    for _ = 1, 200 do
      for _ = 1, math.random(0, 8) do
        made = made + 1
        live[#live + 1] = add(Cell({ id = made }))
      end
      for _ = 1, math.min(#live, math.random(0, 7)) do
        table.remove(live, math.random(#live)).node:destroy()
      end
      if live[1] then live[math.random(#live)].enabled = math.random() < 0.5 end
      local expected = {}
      for _, cell in ipairs(live) do
        if cell.enabled then expected[#expected + 1] = cell.id end
      end
      seen = {}
      step(1)
      assert.are.same(expected, seen)
    end
  end)

  it("goes on with the next instance after an error", function()
    local Cell, log = neap.component("Cell", { id = 0 }), {}
    function Cell:update()
      if self.id == 2 and neap.time.frame == 1 then error("broken") end
      log[#log + 1] = self.id
    end
    spawn({ components = { Cell({ id = 1 }), Cell({ id = 2 }), Cell({ id = 3 }) } })
    assert.error_matches(function() step(1) end, "broken")
    step(1)
    assert.are.same({ 1, 3, 1, 2, 3 }, log)
  end)

  it("can have a hook of its own", function()
    local Bat = neap.component("Bat")
    function Bat:update() self.did = "fly" end
    local a, b = add(Bat), add(Bat)
    function b:update() self.did = "sleep" end
    step(1)
    assert.are.same({ "fly", "sleep" }, { a.did, b.did })
  end)

  it("with an interval counts from its own start", function()
    local Slow, log = neap.component("Slow", nil, { interval = 0.1 }), {}
    function Slow:update(dt) log[#log + 1] = ("%d %.2f"):format(neap.time.frame, dt) end
    add(Slow)
    step(2)
    add(Slow)
    step(6)
    assert.are.same({ "6 0.10", "8 0.10" }, log)
  end)

  describe("under a parent", function()
    local parent, probe
    before_each(function()
      local Probe = neap.component("Probe", { time = 0, steps = 0, draws = 0 })
      function Probe:update(dt) self.time = self.time + dt end
      function Probe:fixed_update(dt)
        self.steps, self.step_dt = self.steps + 1, dt
      end
      function Probe:draw() self.draws = self.draws + 1 end
      parent = spawn({ children = { { components = { Probe } } } })
      probe = parent:children()[1]:get(Probe)
    end)

    it("with a time scale gets scaled time, and fixed steps of the same length", function()
      parent.time_scale = 0.5
      step(60)
      assert.near(0.5, probe.time, 1e-9)
      assert.are.same({ 30, 1 / 60 }, { probe.steps, probe.step_dt })
      probe.node.time_scale = 6
      step(10)
      assert.are.equal(60, probe.steps)
    end)

    for field, expected in pairs({ paused = { 0, 2 }, visible = { 2, 0 }, active = { 0, 0 } }) do
      it("follows its " .. field, function()
        parent[field] = not parent[field]
        step(2)
        assert.are.same(expected, { probe.steps, probe.draws })
      end)
    end

    it("stays disabled when the parent resumes", function()
      parent.paused, probe.enabled = true, false
      parent.paused = false
      step(1)
      assert.are.same({ 0, 0, false }, { probe.steps, probe.draws, probe.enabled })
    end)
  end)

  it("is found by type, mount and name, and removed with a reason", function()
    local Bat, node = neap.component("Bat"), spawn({})
    function Bat:destroyed(reason) self.reasons = (self.reasons or "") .. reason end
    local first, second = node:add(Bat), node:add(Bat, { mount = "logic", name = "Brain" })
    assert.is_true(node:get(Bat) == first and node:get("logic") == second and neap.scene.find("Brain") == second)
    assert.error_matches(
      function() node:add(Bat, { mount = "logic" }) end,
      "already has a component mounted as 'logic'"
    )
    assert.error_matches(function() spawn({}):remove(first) end, "this Bat is on another node")
    node:remove(second)
    node:remove(second)
    assert.are.equal("removed", second.reasons)
    assert.is_nil(node:get("logic") or neap.scene.find("Brain"))
    assert.are.same({ 1, 1 }, { #node:components(), neap.scene.count(Bat) })
  end)
end)

describe("scene.each", function()
  it("covers what existed when it began, also across frames", function()
    local Cell, cells, seen = neap.component("Cell", { id = 0 }), {}, {}
    for id = 1, 8 do
      cells[id] = add(Cell({ id = id }))
    end
    for cell in neap.scene.each(Cell) do
      seen[#seen + 1] = cell.id
      if cell.id == 2 then
        for _, id in ipairs({ 1, 2, 3, 4, 7 }) do
          cells[id].node:destroy()
        end
        add(Cell({ id = 9 }))
        step(1)
      end
    end
    assert.are.same({ 1, 2, 5, 6, 8 }, seen)
  end)
end)
