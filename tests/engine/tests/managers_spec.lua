local step = neap.test.step

describe("managers", function()
  local log
  local function declare(name, options, init)
    local manager = neap.manager(name, { score = 0 }, options)
    function manager:init()
      if init then init(self) end
      log[#log + 1] = "+" .. name
    end
    function manager:destroyed(reason) log[#log + 1] = "-" .. name .. ":" .. reason end
    return manager
  end
  before_each(function() log = {} end)

  it("start before the next frame, by priority and then in order", function()
    declare("A")
    declare("B", { priority = 5 })
    declare("C")
    assert.is_false(neap.managers.started("A"))
    step(1)
    assert.are.same({ "+B", "+A", "+C" }, log)
  end)

  it("start early for whoever asks", function()
    declare("A", nil, function() neap.managers.get("B") end)
    declare("B")
    step(1)
    assert.are.same({ "+B", "+A" }, log)
  end)

  it("that are lazy start only when asked for", function()
    local Lazy = declare("Lazy", { lazy = true })
    step(2)
    assert.are.same({}, log)
    assert.are.equal(Lazy, neap.managers.get("Lazy"))
    assert.are.same({ "+Lazy" }, log)
  end)

  it("name the chain of a cycle", function()
    declare("A", nil, function() neap.managers.get("B") end)
    declare("B", nil, function() neap.managers.get("A") end)
    assert.error_matches(function() neap.managers.get("A") end, "managers_spec.lua:%d+: .*A %-> B %-> A")
  end)

  it("can be asked for by what their init spawns", function()
    local Ship = neap.component("Ship")
    function Ship:init() neap.managers.get("Game").score = 5 end
    local Game = declare("Game", nil, function() neap.scene.spawn({ components = { Ship } }) end)
    step(1)
    assert.are.equal(5, Game.score)
  end)

  it("can be stood in for", function()
    local Real, fake = declare("Real", { lazy = true }), {}
    neap.managers.provide("Real", fake)
    assert.are.equal(fake, neap.managers.get("Real"))
    assert.are.same({}, log)
    neap.managers.provide("Real", nil)
    assert.are.equal(Real, neap.managers.get("Real"))
  end)

  it("stay released until asked for, and then start from their defaults", function()
    local Game = declare("Game")
    step(1)
    Game.score = 9
    neap.managers.release("Game")
    neap.managers.release("Game")
    step(1)
    assert.are.same({ "+Game", "-Game:released" }, log)
    assert.are.equal(0, neap.managers.get("Game").score)
  end)

  it("update at their interval, with the time since the last", function()
    local Slow = neap.manager("Slow", nil, { interval = 0.1 })
    function Slow:update(dt) log[#log + 1] = ("%d %.3f"):format(neap.time.frame, dt) end
    step(12)
    neap.managers.settings("Slow").interval = 0.05
    step(3)
    assert.are.same({ "6 0.100", "12 0.100", "15 0.050" }, log)
  end)

  it("take a new priority from their settings", function()
    for _, name in ipairs({ "A", "B" }) do
      neap.manager(name).update = function() log[#log + 1] = name end
    end
    step(1)
    neap.managers.settings("B").priority = 1
    step(1)
    assert.are.equal("ABBA", table.concat(log))
    assert.error_matches(function() neap.managers.settings("B").priority = "high" end, "must be a finite number")
  end)

  it("do not update while disabled, and their timers go on", function()
    local Game = neap.manager("Game")
    function Game:update() log[#log + 1] = "update" end
    Game:after(0, function() log[#log + 1] = "timer" end)
    Game.enabled = false
    step(1)
    Game.enabled = true
    step(1)
    assert.are.same({ "timer", "update" }, log)
  end)

  it("list their data without their methods", function()
    local Game = declare("Game")
    Game.level = 2
    function Game:helper() end
    assert.are.same({ score = 0, level = 2 }, neap.fields(Game))
  end)

  it("refuse mistakes", function()
    declare("Game")
    assert.error_matches(function() neap.manager("Game") end, "already a manager named 'Game'")
    assert.error_matches(function() neap.managers.get("Gmae") end, "no manager named 'Gmae'; did you mean 'Game'")
    assert.error_matches(function() neap.manager("M", { update = 1 }) end, "'update' is reserved")
    assert.error_matches(function() neap.manager("M", {}, { priorty = 1 }) end, "did you mean 'priority'")
  end)
end)

describe("a frame", function()
  it("runs its phases in order, managers before components", function()
    local log = {}
    local function hook_all(target, mark)
      for _, hook in ipairs({ "fixed_update", "update", "late_update", "draw" }) do
        target[hook] = function() log[#log + 1] = mark .. hook end
      end
      return target
    end
    neap.scene.spawn({ components = { hook_all(neap.component("C", nil, { priority = 9 }), "c.") } })
    hook_all(neap.manager("M"), "m.")
    neap.timer.after(0, function() log[#log + 1] = "timer" end)
    step(1)
    local expected = "m.fixed_update c.fixed_update timer m.update c.update m.late_update c.late_update m.draw c.draw"
    assert.are.equal(expected, table.concat(log, " "))
  end)

  it("at scale 0 updates with no time and takes no fixed step", function()
    local Game = neap.manager("Game", { steps = 0 })
    function Game:fixed_update() self.steps = self.steps + 1 end
    function Game:update(dt) self.dt = dt end
    neap.time.scale = 0
    step(3)
    assert.are.same({ steps = 0, dt = 0 }, neap.fields(Game))
    neap.time.scale = 3
    step(2)
    assert.are.equal(6, Game.steps)
  end)
end)
