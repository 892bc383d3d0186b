local kit = require("task_kit")

local task, step, watch, after = neap.task, neap.test.step, kit.watch, kit.after

---A component on a new node, to own tasks.
local function new_scope(spec)
  local Owner = neap.component("Owner" .. neap.scene.count())
  local node = neap.scene.spawn(spec or {}, { components = { Owner } })
  return node:get(Owner), node
end

describe("a task", function()
  it("runs at once up to its first wait, with its arguments", function()
    local log = {}
    local handle = task.run(function(...)
      log[1] = { select("#", ...), ... }
      task.wait(0.5)
      log[2] = neap.time.frame
      task.wait_frames(2)
      log[3] = neap.time.frame
    end, "a", nil, 3)
    assert.are.same({ { 3, "a", nil, 3 } }, log)
    assert.are.equal("running", handle.status)
    step(40)
    assert.are.same({ 30, 32 }, { log[2], log[3] })
    assert.are.same({ false, "done" }, { handle.active, handle.status })
  end)

  it("takes a frame for a wait of nothing", function()
    local count = 0
    task.run(function()
      while true do
        task.wait(0)
        task.wait_frames(0)
        count = count + 1
      end
    end)
    step(6)
    assert.are.equal(3, count)
  end)

  it("does not drift in a loop of waits, at its scope's rate", function()
    local frames = {}
    new_scope({ time_scale = 2 }):task(function()
      for index = 1, 100 do
        task.wait(0.05)
        frames[index] = neap.time.frame
      end
    end)
    step(200)
    assert.are.same({ 2, 3, 5, 6, 150 }, { frames[1], frames[2], frames[3], frames[4], frames[100] })
  end)

  it("carries nothing over a later frame, into unscaled time, or from waits that were too short", function()
    local frames = {}
    local function finish(name, seconds, options)
      task.wait(seconds, options)
      frames[name] = neap.time.frame
    end
    task.run(function()
      task.wait(0.5 / 60)
      task.wait_frames(1)
      finish("later", 1.5 / 60)
    end)
    task.run(function()
      task.wait(0.5 / 60)
      finish("unscaled", 1.5 / 60, { unscaled = true })
    end)
    task.run(function()
      for _ = 1, 20 do
        finish("short", 0.001)
      end
      finish("long", 10 / 60)
    end)
    step(40)
    assert.are.same({ later = 4, unscaled = 3, short = 20, long = 29 }, frames)
  end)

  it("knows itself, but not in a callback that it sets off", function()
    local inner, in_callback = nil, "unset"
    neap.events.on("ask", function() in_callback = task.current() end)
    local handle = task.run(function()
      task.run(function() end)
      inner = task.current()
      neap.events.emit("ask")
    end)
    assert.are.equal(handle, inner)
    assert.is_nil(in_callback)
    assert.is_nil(task.current())
  end)

  it("follows its scope's pause and time scale", function()
    local owner, node = new_scope({ time_scale = 2 })
    local frames = {}
    owner:task(function()
      task.wait(1)
      frames[1] = neap.time.frame
      task.wait(1, { unscaled = true })
      frames[2] = neap.time.frame
    end)
    step(10)
    node.paused = true
    step(100)
    node.paused = false
    step(100)
    assert.are.same({ 130, 190 }, frames)
  end)

  it("stands still while it is paused, also if what it waits for comes", function()
    local heard
    local handle = task.run(function() heard = { task.wait_event("go") } end)
    handle:pause()
    neap.events.emit("go", 1)
    neap.events.emit("go", 2)
    step(3)
    assert.is_nil(heard)
    assert.are.equal("paused", handle.status)
    handle:resume()
    step()
    assert.are.same({ true, 1 }, heard)
  end)

  it("stops at its next wait once it has ended its own scope", function()
    local owner, node = new_scope()
    local log = {}
    owner:task(function()
      task.wait_frames(1)
      node:destroy()
      log[#log + 1] = "destroyed"
      pcall(task.wait_until, function() return true end)
      log[#log + 1] = "went on"
    end)
    step(3)
    assert.are.same({ "destroyed" }, log)
  end)

  it("does not start in a scope that has ended", function()
    local owner, node = new_scope()
    node:destroy()
    assert.are.equal("cancelled", owner:task(error, "ran").status)
  end)

  it("is not woken by what its ending scope cancels first", function()
    local Game = neap.manager("Game")
    neap.managers.get("Game")
    for _, owner in ipairs({ Game, (new_scope()) }) do
      local has_woken = false
      local handle = owner:task(function()
        task.await(owner:after(1, print))
        has_woken = true
      end)
      if owner == Game then
        neap.managers.release("Game")
      else
        owner.node:destroy()
      end
      step()
      assert.are.same({ false, "cancelled" }, { has_woken, handle.status })
    end
  end)

  it("runs its clean-ups however it ends, before those who await it", function()
    local log = {}
    local handle = task.run(function()
      task.current():own(function() log[#log + 1] = "clean-up" end)
      task.wait(10)
    end)
    task.run(function() log[2] = select(2, task.await(handle)) end)
    handle:cancel()
    handle:cancel()
    assert.are.same({ "clean-up", "cancelled" }, log)
  end)

  it("is found and cancelled by a name, which several may share", function()
    local first, second, other = task.run(after(5)), task.run(after(5)), task.run(after(5))
    first.name = "pattern"
    second.name, other.name = "pattern", "other"
    assert.are.equal(first, task.find("pattern"))
    assert.are.equal(2, task.cancel("pattern"))
    assert.are.same({ false, false, true, "pattern" }, { first.active, second.active, other.active, first.name })
    assert.is_nil(task.find("pattern"))
    step(5)
    assert.is_nil(task.find("other"))
    assert.are.equal(0, task.cancel("other"))
    assert.has_error(function() other.name = 1 end, "Task: 'name' must be a string or nil, not 1")
  end)
end)

describe("an error in a task", function()
  it("reaches the frame with the task's own line, and the other tasks go on", function()
    local line = debug.getinfo(1, "l").currentline + 3
    local handle = task.run(function()
      task.wait_frames(1)
      error("boom")
    end)
    local awaiter, other = watch(function() return task.await(handle) end), watch(after(1, "fine"))
    local ok, message = pcall(step)
    assert.is_false(ok)
    assert.matches("task_spec.lua:" .. line .. ": boom", message, 1, true)
    assert.are.equal("failed", handle.status)
    assert.are.same({ nil, "failed", message }, awaiter.values)
    step()
    assert.are.same({ "fine" }, other.values)
  end)

  it("is raised by run if it comes before the first wait", function()
    assert.has_error(function()
      task.run(function() error("early") end)
    end, "early")
  end)

  it("is raised for a wait where none can be", function()
    assert.has_error(
      function() task.wait(1) end,
      "neap.task.wait: only a task can wait; start one with self:task or neap.task.run"
    )
    neap.events.on("hit", function() task.wait_frames(1) end)
    assert.has_error(
      function() task.run(neap.events.emit, "hit") end,
      "neap.task.wait_frames: a hook or callback cannot wait, even if a task set it off; start a task in it"
    )
    assert.error_matches(function()
      task.run(function() coroutine.wrap(task.wait)(1) end)
    end, "a task cannot wait inside a coroutine of its own")
    assert.has_error(function()
      task.run(table.sort, { 2, 1 }, function() task.wait(1) end)
    end, "neap.task.wait: a task cannot wait inside a built-in function, such as table.sort")
  end)

  it("is raised for a yield, which a task's own coroutines may still use", function()
    assert.has_error(function()
      task.run(function() coroutine.yield() end)
    end, "a task cannot call coroutine.yield; use neap.task.wait_frames(1), or another wait")
    assert.are.same({ 7 }, watch(function() return coroutine.wrap(coroutine.yield)(7) end).values)
  end)

  it("is raised for tasks that start each other without end", function()
    local function again() task.run(again) end
    assert.error_matches(again, "callbacks nest at most 1000 deep")
  end)

  it("names the wrong argument", function()
    assert.has_error(
      function() task.run(task.wait, -1) end,
      "neap.task.wait: 'seconds' must be a finite number, 0 or more, not -1"
    )
    assert.has_error(
      function() task.run(task.all, print, 2) end,
      "neap.task.all: argument 2 must be a handle or a function, not 2"
    )
    assert.error_matches(function() task.run(task.wait_event, "a", { time_out = 1 }) end, "did you mean 'timeout'")
    assert.has_error(function() task.run(task.race) end, "neap.task.race: needs at least one handle or function")
    assert.has_error(function()
      task.run(function() task.await(task.current()) end)
    end, "neap.task.await: a task cannot wait for itself")
  end)
end)
