describe("events", function()
  local log
  local function noting(word)
    return function(...) log[#log + 1] = word .. table.concat({ ... }, "") end
  end
  before_each(function() log = {} end)

  it("are delivered at once, in order, with their arguments", function()
    neap.events.on("hit", noting("a"))
    neap.events.on("hit", noting("b"))
    neap.events.on("miss", noting("c"))
    neap.events.emit("hit", 1, 2)
    assert.are.same({ "a12", "b12" }, log)
  end)

  it("reach those who listened when the delivery began, and have not ended since", function()
    local second, third
    neap.events.on("hit", function()
      second:cancel()
      third:cancel()
      neap.events.on("hit", noting("late"))
    end)
    second, third = neap.events.on("hit", noting("second")), neap.events.on("hit", noting("third"))
    neap.events.emit("hit")
    assert.are.same({}, log)
    neap.events.emit("hit")
    assert.are.same({ "late" }, log)
  end)

  it("skip a paused subscription, but not a paused scope", function()
    local Ear = neap.component("Ear")
    function Ear:init() self:on("hit", noting("ear")) end
    neap.scene.spawn({ paused = true, components = { Ear } })
    neap.events.on("hit", noting("held")):pause()
    neap.events.emit("hit")
    assert.are.same({ "ear" }, log)
  end)

  it("reach every listener before the first error is raised", function()
    neap.events.on("hit", function() error({ code = 7 }) end)
    neap.events.on("hit", noting("after"))
    local ok, problem = pcall(neap.events.emit, "hit")
    assert.are.same({ false, { code = 7 }, { "after" } }, { ok, problem, log })
  end)

  it("that set each other off without end are an error", function()
    for _ = 1, 2 do
      neap.events.on("echo", function() neap.events.emit("echo") end)
    end
    assert.error_matches(function() neap.events.emit("echo") end, "callbacks nest at most 1000 deep")
  end)

  it("of a node reach only its own listeners, who end with it", function()
    local Game, node, other = neap.manager("Game"), neap.scene.spawn({}), neap.scene.spawn({})
    local subscription = Game:on(node, "hit", noting("scope"))
    node:on("hit", noting("node"))
    neap.events.on("hit", noting("game"))
    other:emit("hit", 1)
    node:emit("hit", 2)
    node:destroy()
    assert.are.same({ "scope2", "node2" }, log)
    assert.is_false(subscription.active)
  end)

  it("can be emitted by a destroyed hook", function()
    local Loot = neap.component("Loot")
    function Loot:destroyed() self.node:emit("dropped", 5) end
    local node = neap.scene.spawn({ components = { Loot } })
    node:on("dropped", noting("got"))
    node:destroy()
    assert.are.same({ "got5" }, log)
  end)

  it("check what a scope's on is given", function()
    local Game = neap.manager("Game")
    assert.error_matches(function() Game:on("hit") end, "Scope:on: 'callback' must be a function, not nil")
    assert.error_matches(function() Game:on({}, "hit", print) end, "'node' must be a node that is alive, not a table")
    assert.error_matches(function() Game.on("hit", print) end, "'self' must be a scope.*%(use ':'%)")
  end)
end)

describe("a scope", function()
  local Game
  before_each(function() Game = neap.manager("Game") end)

  it("ends what it owns in reverse order", function()
    local log = {}
    local Part = neap.component("Part")
    function Part:destroyed() log[#log + 1] = "node" end
    Game:own(function() log[#log + 1] = "first" end)
    Game:own(neap.scene.spawn({ components = { Part } }))
    local timer = Game:own(neap.timer.every(1, print))
    Game:own(function() log[#log + 1] = timer.active and "last" end)
    neap.managers.release("Game")
    assert.are.same({ "last", "node", "first" }, log)
    assert.is_false(timer.active)
  end)

  it("ends all of it even if a clean-up fails", function()
    local timer = Game:every(1, print)
    Game:own(function() error("stuck") end)
    assert.error_matches(function() neap.managers.release("Game") end, "stuck")
    assert.is_false(timer.active)
  end)

  it("forgets what has finished", function()
    local seen = setmetatable({}, { __mode = "k" })
    local function churn()
      for _ = 1, 10 do
        seen[Game:after(0, function() end)], seen[Game:own(neap.timer.after(0, function() end))] = true, true
        local node = Game:own(neap.scene.spawn({}))
        seen[node] = true
        node:destroy()
      end
    end
    churn()
    neap.test.step(1)
    collectgarbage()
    assert.is_nil(next(seen))
  end)

  it("starts nothing once it has ended", function()
    local cleaned = false
    neap.managers.release("Game")
    assert.is_false(Game:after(0, error).active)
    Game:own(function() cleaned = true end)
    assert.is_true(cleaned)
    neap.test.step(2)
  end)

  it("refuses to own anything else", function()
    assert.error_matches(function() Game:own({}) end, "must be a handle, node, pool, asset or function, not a table")
  end)
end)
