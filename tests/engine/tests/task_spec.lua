local task, step = neap.task, neap.test.step

---A component on a new node, to own tasks.
local function new_scope(spec)
  local Owner = neap.component("Owner" .. neap.scene.count())
  local node = neap.scene.spawn(spec or {}, { components = { Owner } })
  return node:get(Owner), node
end

---Runs `body` as a task, and gives a table that gains its results and the frame in which it returned.
local function watch(body)
  local seen = {}
  task.run(function()
    seen.values = { body() }
    seen.frame = neap.time.frame
  end)
  return seen
end

local function after(frames, ...)
  local values = { ... }
  return function()
    task.wait_frames(frames)
    return unpack(values)
  end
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

describe("wait_until", function()
  it("returns the predicate's value, at once if it already holds", function()
    local target
    local seen = watch(function()
      return task.wait_until(function() return target end)
    end)
    step(3)
    target = "bat"
    step()
    assert.are.same({ values = { "bat" }, frame = 4 }, seen)
    assert.are.same(
      { 4 },
      watch(function()
        return task.wait_until(function() return 4 end)
      end).values
    )
  end)

  it("times out, and stops asking", function()
    local asked = 0
    local seen = watch(function()
      return task.wait_until(function() asked = asked + 1 end, { timeout = 0.05 })
    end)
    step(10)
    assert.are.same({ values = { nil, "timeout" }, frame = 3 }, seen)
    assert.are.equal(3, asked)
  end)

  it("raises the predicate's error in the task", function()
    local seen = watch(function()
      return pcall(task.wait_until, function() return neap.time.frame == 2 and error("broken", 0) end)
    end)
    step(3)
    assert.are.same({ values = { false, "broken" }, frame = 2 }, seen)
  end)
end)

describe("wait_event", function()
  it("goes on inside emit, and hears one emit once", function()
    local heard = {}
    task.run(function()
      while true do
        local _, amount = task.wait_event("hit")
        heard[#heard + 1] = amount
      end
    end)
    neap.events.emit("hit", 1)
    neap.events.emit("hit", 2)
    assert.are.same({ 1, 2 }, heard)
  end)

  it("hears a node, and gives up when that is destroyed", function()
    local node = neap.scene.spawn({})
    local function listen() return task.wait_event(node, "hit") end
    local first = watch(listen)
    node:emit("hit", 3)
    local second = watch(listen)
    node:destroy()
    assert.are.same({ true, 3 }, first.values)
    assert.are.same({ nil, "cancelled" }, second.values)
    assert.are.same({ nil, "cancelled" }, watch(listen).values)
  end)

  it("times out in unscaled time if asked", function()
    neap.time.scale = 0
    local seen = watch(function() return task.wait_event("never", { timeout = 0.5, unscaled = true }) end)
    step(40)
    assert.are.same({ values = { nil, "timeout" }, frame = 30 }, seen)
  end)
end)

describe("await", function()
  it("gives a task's results, also after it has ended", function()
    local handle = task.run(after(2, "a", "b"))
    local seen = watch(function() return task.await(handle) end)
    step(2)
    assert.are.same({ values = { true, "a", "b" }, frame = 2 }, seen)
    assert.are.same({ true, "a", "b" }, watch(function() return task.await(handle) end).values)
  end)

  it("wakes after a timer's callback, oldest first", function()
    local log = {}
    local timer = neap.timer.after(0.1, function() log[1] = "rang" end)
    for index = 1, 3 do
      task.run(function()
        task.await(timer)
        log[#log + 1] = index
      end)
    end
    step(6)
    assert.are.same({ "rang", 1, 2, 3 }, log)
  end)

  it("cancels a function that times out, and leaves a handle alone", function()
    local inner
    local handle = task.run(after(100))
    local of_handle = watch(function() return task.await(handle, { timeout = 0.1 }) end)
    local of_function = watch(function()
      return task.await(function()
        inner = task.current()
        task.wait(100)
      end, { timeout = 0.1 })
    end)
    step(6)
    assert.are.same({ { nil, "timeout" }, { nil, "timeout" } }, { of_handle.values, of_function.values })
    assert.are.same({ true, false }, { handle.active, inner.active })
  end)

  it("passes along a chain of any length within one frame", function()
    local last = task.run(after(1, 0))
    for _ = 1, 5000 do
      last = task.run(function(before) return select(2, task.await(before)) + 1 end, last)
    end
    step()
    assert.are.same({ true, 5000 }, watch(function() return task.await(last) end).values)
  end)
end)

describe("all", function()
  it("gives each job's first result in the order of the arguments", function()
    local timer = neap.timer.after_frames(4, function() end)
    local seen = watch(function()
      return task.all(after(3, "slow", "extra"), function() return false end, timer, after(1, "quick"))
    end)
    step(5)
    assert.are.same({ values = { "slow", false, true, "quick" }, frame = 4 }, seen)
    assert.are.same({}, watch(task.all).values)
  end)

  it("gives up when a handle is cancelled, and cancels its functions", function()
    local timer, has_run = neap.timer.after(1, print), false
    local seen = watch(function()
      return task.all(timer, function()
        task.wait_frames(1)
        has_run = true
      end)
    end)
    timer:cancel()
    step(2)
    assert.are.same({ nil, "cancelled" }, seen.values)
    assert.is_false(has_run)
  end)

  it("raises a function's error in the waiting task, and only there", function()
    local seen = watch(function()
      return pcall(task.all, after(9), function()
        task.wait_frames(2)
        error("broken", 0)
      end)
    end)
    step(3)
    assert.are.same({ values = { false, "broken" }, frame = 2 }, seen)
    assert.are.same({}, neap.test.log())
  end)

  it("pauses and ends its functions with its task, even if one of them does it", function()
    local ticks = 0
    local handle = task.run(function()
      local outer = task.current()
      task.all(function()
        while true do
          task.wait_frames(1)
          ticks = ticks + 1
          if ticks == 3 then outer:cancel() end
        end
      end)
    end)
    step()
    handle:pause()
    step(5)
    assert.are.equal(1, ticks)
    handle:resume()
    step(5)
    assert.are.same({ 3, "cancelled" }, { ticks, handle.status })
  end)
end)

describe("race", function()
  it("gives the winner's results, and cancels only the functions that lose", function()
    local timer, has_run = neap.timer.after(1, print), false
    local seen = watch(function()
      return task.race(timer, after(2, "first", 1), function()
        task.wait_frames(2)
        has_run = true
      end)
    end)
    step(3)
    assert.are.same({ values = { "first", 1 }, frame = 2 }, seen)
    assert.are.same({ true, false }, { timer.active, has_run })
  end)

  it("starts nothing after a job that wins at once", function()
    assert.are.same(
      { true },
      watch(function()
        return task.race(function() end, error)
      end).values
    )
  end)

  it("goes on without a cancelled job, until none is left", function()
    local first, second = neap.timer.after(1, print), neap.timer.after(1, print)
    local seen = watch(function() return task.race(first, second) end)
    first:cancel()
    assert.is_nil(seen.values)
    second:cancel()
    assert.are.same({ nil, "cancelled" }, seen.values)
  end)
end)
