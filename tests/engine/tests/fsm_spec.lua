local fsm, step = neap.fsm, neap.test.step

local log

--- A state that logs its hooks, with `extra` laid over it.
local function logged(name, extra)
  local state = {
    enter = function() log[#log + 1] = "+" .. name end,
    exit = function() log[#log + 1] = "-" .. name end,
  }
  for key, value in pairs(extra or {}) do
    state[key] = value
  end
  return state
end

local function take()
  local text = table.concat(log, " ")
  log = {}
  return text
end

local function start(states, owner, options)
  return fsm.define("M", { initial = "a", states = states }):start(owner, {}, options)
end

local function new_owner()
  local Owner = neap.component("Owner")
  return neap.scene.spawn({ components = { Owner } }):get(Owner)
end

before_each(function() log = {} end)

describe("a machine", function()
  it("enters its initial state at once, with the caller's board, the owner and its node", function()
    local owner, board, seen = new_owner(), {}, nil
    local Guard = fsm.define("Guard", { initial = "a", states = { a = { enter = function(self) seen = self end } } })
    local brain = Guard:start(owner, board)
    assert.are.same({ "Guard", "a", 0, true }, { Guard.name, brain.state, brain.time_in_state, brain.active })
    assert.is_nil(brain.previous)
    assert.is_true(seen.board == board and brain.board == board and seen.brain == brain)
    assert.is_true(seen.owner == owner and seen.node == owner.node)
    Guard:start(owner.node)
    assert.is_true(seen.node == owner.node)
  end)

  it("resumes a saved game in another state", function()
    assert.are.equal("b", start({ a = logged("a"), b = logged("b") }, nil, { initial = "b" }).state)
    assert.are.equal("+b", take())
  end)

  it("updates after components and before late_update, and in each fixed step", function()
    local function note(name)
      return function(_, dt) log[#log + 1] = ("%s:%.0f"):format(name, 1 / dt) end
    end
    local owner = new_owner()
    owner.fixed_update, owner.update, owner.late_update = note("FIXED"), note("UPDATE"), note("LATE")
    start({ a = { update = note("update"), fixed_update = note("fixed") } })
    step()
    assert.are.equal("FIXED:60 fixed:60 UPDATE:60 update:60 LATE:60", take())
  end)

  it("keeps the previous state and the time in this one, and reports changes", function()
    local brain = start({ a = {}, b = { enter = function(_, ...) log[#log + 1] = table.concat({ ... }, ",") end } })
    local listener = brain:on_change(function(to, from) log[#log + 1] = from .. ">" .. to end)
    step(30)
    assert.is_near(0.5, brain.time_in_state, 1e-9)
    assert.is_true(brain:go("b", 1, 2))
    assert.are.same({ "b", "a", 0, "1,2 a>b" }, { brain.state, brain.previous, brain.time_in_state, take() })
    brain:cancel()
    assert.is_false(listener.active)
  end)

  it("enters the current state again, with a new self", function()
    local selves = {}
    local brain = start({ a = logged("a", { enter = function(self) selves[#selves + 1] = self end }) })
    brain:go("a")
    assert.are.equal("-a", take())
    assert.is_true(#selves == 2 and selves[1] ~= selves[2])
  end)

  it("logs transitions and refusals when asked to", function()
    local brain = start({ a = { to = { "b" } }, b = { to = {} } }, nil, { log = true })
    brain:go("b")
    brain:go("a")
    brain.log = false
    brain:go("a")
    assert.are.same({
      { level = "debug", message = "[fsm] M: a -> b" },
      { level = "debug", message = "[fsm] M: b -> a refused" },
    }, neap.test.log())
  end)

  it("runs in creation order, without those that ended or began in this pass", function()
    local Many, brains = nil, {}
    local function update(self)
      log[#log + 1] = self.board.id
      if self.board.id == 1 and brains[2].active then
        for id = 2, 7 do
          brains[id]:cancel()
        end
        Many:start(nil, { id = 9 })
      end
    end
    Many = fsm.define("Many", { initial = "a", states = { a = { update = update } } })
    for id = 1, 8 do
      brains[id] = Many:start(nil, { id = id })
    end
    step(2)
    brains[8]:pause()
    step()
    assert.are.equal("1 8 1 8 9 1 9", take())
  end)
end)

describe("transitions", function()
  it("follow a list or a guard", function()
    local function guard(self, to) return to == "c" and self.board.is_open end
    local brain = start({ a = { to = { "b" } }, b = { to = guard }, c = { to = {} } })
    assert.are.same({ false, false, true }, { brain:go("c"), brain:go("a"), brain:go("b") })
    assert.is_false(brain:go("c"))
    brain.board.is_open = true
    assert.are.same({ false, true, false }, { brain:go("a"), brain:go("c"), brain:go("a") })
  end)

  it("apply when the machine's own callback returns", function()
    local function update(self) log[#log + 1] = tostring(self:go("b")) .. self.brain.state end
    start({ a = logged("a", { update = update }), b = logged("b", { update = function() log[#log + 1] = "b" end }) })
    step()
    assert.are.equal("+a truea -a +b", take())
  end)

  it("asked for in enter or exit are queued", function()
    local function go_then_log(to, text)
      return function(self)
        self:go(to)
        log[#log + 1] = text
      end
    end
    local brain = start({
      a = logged("a", { enter = go_then_log("b", "+a"), exit = go_then_log("c", "-a") }),
      b = logged("b"),
      c = logged("c"),
    })
    assert.are.same({ "+a -a +b -b +c", "c" }, { take(), brain.state })
  end)

  it("that are queued are judged by the state that they will leave", function()
    local function update(self) log = { tostring(self:go("b")), tostring(self:go("a")), tostring(self:go("c")) } end
    local brain = start({ a = { update = update }, b = { to = { "c" } }, c = {} })
    step()
    assert.are.same({ "true false true", "c" }, { take(), brain.state })
  end)

  it("that are queued meet a guard when their turn comes", function()
    local brain = start({ a = { exit = function(self) self:go("c") end }, b = { to = function() end }, c = {} })
    brain:go("b")
    assert.are.equal("b", brain.state)
  end)

  it("cannot be asked for by a state that has exited", function()
    local old
    local brain = start({ a = { enter = function(self) old = old or self end }, b = {} })
    brain:go("a")
    assert.is_false(old:go("b"))
    assert.are.equal("a", brain.state)
  end)

  it("in an endless chain are an error, after which the machine works", function()
    local function to(name)
      return { enter = function(self) self:go(name) end }
    end
    local brain = start({ a = {}, ping = to("pong"), pong = to("ping") })
    assert.error_matches(
      function() brain:go("ping") end,
      "^tests/fsm_spec.lua:%d+: the machine 'M' made 1000 transitions without rest.*ping %-> pong"
    )
    assert.is_true(brain:go("a"))
    assert.are.equal("a", brain.state)
  end)

  it("finish when a hook fails", function()
    local brain = start({ a = { exit = function() error("boom", 0) end }, b = logged("b") })
    assert.has_error(function() brain:go("b") end, "boom")
    assert.are.same({ "b", "+b" }, { brain.state, take() })
  end)

  it("go on with the next machine after an update fails", function()
    local function update(self)
      log[#log + 1] = self.board.id
      if self.board.id == 1 and neap.time.frame == 1 then error("boom", 0) end
    end
    local Fragile = fsm.define("Fragile", { initial = "a", states = { a = { update = update } } })
    Fragile:start(nil, { id = 1 })
    Fragile:start(nil, { id = 2 })
    assert.has_error(step, "boom")
    step()
    assert.are.equal("1 2 1 2", take())
  end)
end)

describe("nested states", function()
  local function nested(outer, inner)
    outer.initial, outer.states = "x", { x = logged("x", inner), y = logged("y") }
    return start({ a = logged("a", outer), b = logged("b"), c = {} })
  end

  it("are entered from the outside in, and only as far as they change", function()
    local brain = nested({})
    assert.are.same({ "x", true, true, false }, { brain.state, brain:is_in("a"), brain:is_in("x"), brain:is_in("y") })
    brain:go("y")
    brain:go("a")
    brain:go("b")
    brain:go("y")
    brain:cancel()
    assert.are.equal("+a +x -x +y -y -a +a +x -x -a +b -b +a +y -y -a", take())
    assert.is_false(brain:is_in("a"))
  end)

  it("update from the outside in, until one moves the machine", function()
    local function outer(self)
      log[#log + 1] = "a"
      if neap.time.frame == 2 then self:go("y") end
    end
    nested({ update = outer }, { update = function() log[#log + 1] = "x" end })
    step(2)
    assert.are.equal("+a +x a x a -x +y", take())
  end)

  it("may go where any state that they leave allows", function()
    local brain = nested({ to = { "b" } }, { to = { "y" } })
    assert.are.same({ false, false, true }, { brain:go("c"), brain:go("x"), brain:go("b") })
    brain:go("y")
    assert.are.same({ false, true }, { brain:go("c"), brain:go("x") })
  end)
end)

describe("a state as a scope", function()
  it("ends what it started before its exit", function()
    local function enter(self)
      self:own(function() log[#log + 1] = "closed" end)
      self:after(0.5, function() self:go("b") end)
      self:every(0.4, function() log[#log + 1] = "tick" end)
    end
    start({ a = logged("a", { enter = enter }), b = logged("b") })
    step(29)
    assert.are.equal("tick", take())
    step(60)
    assert.are.equal("closed -a +b", take())
  end)

  it("can move the machine from a task, which then stops at its next wait", function()
    local function script(self)
      neap.task.wait_frames(2)
      self:go("b")
      log[#log + 1] = "moved"
      neap.task.wait_frames(1)
      log[#log + 1] = "never"
    end
    start({ a = { enter = function(self) self:task(script, self) end }, b = logged("b") })
    step(5)
    assert.are.equal("+b moved", take())
  end)

  it("runs a tree, which is halted before the exit", function()
    local bt = neap.bt
    local action = logged("leaf", { update = function(self) return self.board.result or "running" end })
    local function update(self)
      if self.tree.status == "failure" then self:go("b") end
    end
    local brain = start({ a = logged("a", { tree = bt.define("T", bt.action(action)), update = update }), b = {} })
    step()
    brain:go("a")
    assert.are.equal("+a +leaf -leaf -a +a", take())
    brain.board.result = "failure"
    step(2)
    assert.are.same({ "+leaf -leaf -a", "b" }, { take(), brain.state })
  end)

  it("stands still while paused, and follows its node's time scale", function()
    local owner, steps = new_owner(), 0
    local brain = start({
      a = {
        enter = function(self)
          self:after(1, function() self:go("b") end)
        end,
        fixed_update = function() steps = steps + 1 end,
      },
      b = {},
    }, owner)
    owner.node.paused = true
    step(100)
    owner.node.paused, owner.node.time_scale = false, 2
    brain:pause()
    step(100)
    brain:resume()
    step(29)
    assert.are.same({ "a", 58 }, { brain.state, steps })
    assert.is_near(58 / 60, brain.time_in_state, 1e-9)
    step()
    assert.are.equal("b", brain.state)
  end)
end)

describe("ending a machine", function()
  it("happens with its owner, while the node can be read", function()
    local owner = new_owner()
    local brain = start({ a = { exit = function(self, to) log = { self.node.x, tostring(to) } end }, b = {} }, owner)
    owner.node:destroy()
    assert.are.same({ "0 nil", false, false, "a" }, { take(), brain.active, brain:go("b"), brain.state })
  end)

  it("enters nothing if the owner has ended", function()
    local owner = new_owner()
    owner.node:destroy()
    assert.are.same({ false, "" }, { start({ a = logged("a") }, owner).active, take() })
  end)

  for hook, expected in pairs({ enter = "-x -a", update = "+x -x -a", fixed_update = "+x -x -a", exit = "+x -a" }) do
    it("from " .. hook .. " exits each state once, and runs nothing more", function()
      local function stop(self)
        self:go("b")
        self.brain:cancel()
        self.brain:cancel()
      end
      local inner = { x = logged("x", { [hook] = stop }) }
      local brain = start({ a = logged("a", { initial = "x", states = inner }), b = logged("b") })
      step()
      brain:go("b")
      assert.are.equal("+a " .. expected, take())
    end)
  end
end)

describe("mistakes", function()
  local function refuses(spec, text)
    assert.error_matches(function() fsm.define("M", spec) end, text, 1, true)
  end

  it("in a definition are named", function()
    refuses({ initial = "idel", states = { idle = {} } }, "'idel' is not among the states of the machine; did you mean")
    refuses({ initial = "a", states = { a = { to = { "b" } } } }, "'a' leads to 'b', which is not a state")
    refuses({ initial = "a", states = { a = { entr = print } } }, "'spec.states.a' has no option 'entr'")
    refuses({ initial = "a", states = { a = { states = { b = {} } } } }, "the state 'a' has inner states, so it needs")
    refuses({ initial = "a", states = { a = { initial = "a", states = { a = {} } } } }, "two states are named 'a'")
    local deep = {}
    for level = 1, 33 do
      deep = { initial = "s" .. level, states = { ["s" .. level] = deep } }
    end
    refuses(deep, "states nest at most 32 deep")
    start({ a = {} })
    refuses({ initial = "a", states = { a = {} } }, "there is already a machine named 'M'")
  end)

  it("in use are named", function()
    local brain = start({ a = {}, move = {} })
    assert.error_matches(function() brain:go("mvoe") end, "fsm_spec.lua:%d+: Machine:go: 'M' has no state 'mvoe'; did")
    assert.error_matches(function() brain.state = "a" end, "'state' of a state machine is read%-only")
    assert.error_matches(function() brain.go("a") end, "use ':'")
  end)
end)
