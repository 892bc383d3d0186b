local task, step = neap.task, neap.test.step

local log
before_each(function() log = {} end)

---A job that notes when it starts, and returns its name some frames later.
local function job(name, frames)
  return function()
    log[#log + 1] = ("%s@%d"):format(name, neap.time.frame)
    if frames then task.wait_frames(frames) end
    return name
  end
end

local function outcome_of(handle)
  local outcome
  task.run(function() outcome = { task.await(handle) } end)
  return outcome
end

local function statuses(graph, ...)
  local list = { ... }
  for index, name in ipairs(list) do
    list[index] = graph:step_status(name)
  end
  return list
end

describe("a graph", function()
  it("runs steps side by side once their prerequisites are done, with their results", function()
    local given
    local graph = task.graph({
      sound = { run = job("sound", 3) },
      level = { run = job("level", 1) },
      enemies = { after = { "level" }, run = job("enemies", 1) },
      play = { after = { "enemies", "sound" }, run = function(results) given = results end },
    })
    assert.are.same({ "level@0", "sound@0" }, log)
    step()
    assert.are.same({ "done", "running", "running", "waiting" }, statuses(graph, "level", "enemies", "sound", "play"))
    assert.are.same({ 0.25, "running", "enemies@1" }, { graph.progress, graph.status, log[3] })
    step(2)
    assert.are.same({ enemies = "enemies", sound = "sound" }, given)
    assert.are.same({ 1, "done" }, { graph.progress, graph.status })
    assert.are.same({ true, { level = "level", enemies = "enemies", sound = "sound" } }, outcome_of(graph))
  end)

  it("is done at once if it is empty, or if no step waits, however long the chain", function()
    assert.are.same({ true, {} }, outcome_of(task.graph({})))
    local steps = { s0 = { run = function() return 0 end } }
    for index = 1, 5000 do
      local before = "s" .. index - 1
      steps["s" .. index] = { after = { before }, run = function(results) return results[before] + 1 end }
    end
    assert.are.equal(5000, task.graph(steps).results.s5000)
  end)

  it("skips what depends on a step that fails, and finishes the rest", function()
    local graph = task.graph({
      read = { run = function() return nil, "no save yet" end },
      parse = { after = { "read" }, run = job("parse") },
      show = { after = { "parse", "music" }, run = job("show") },
      music = { run = job("music", 2) },
    })
    assert.are.equal("running", graph.status)
    step(2)
    assert.are.same({ "failed", "skipped", "skipped", "done" }, statuses(graph, "read", "parse", "show", "music"))
    assert.are.same({ nil, "failed", "read: no save yet" }, outcome_of(graph))
    assert.are.same({ "music@0" }, log)
  end)

  it("hands a step's error to the frame", function()
    local graph = task.graph({
      first = { run = job("first", 1) },
      second = { after = { "first" }, run = function() error("broken", 0) end },
      third = { after = { "second" }, run = job("third") },
    })
    assert.has_error(step, "broken")
    assert.are.same({ nil, "failed", "second: broken" }, outcome_of(graph))
    assert.are.equal("skipped", graph:step_status("third"))
  end)

  it("cancels one step, running or waiting, with what depends on it", function()
    local graph = task.graph({
      a = { run = job("a", 5) },
      b = { after = { "a" }, run = job("b") },
      c = { run = job("c", 1) },
      d = { after = { "c" }, run = job("d") },
    })
    graph:cancel_step("a")
    graph:cancel_step("d")
    step(6)
    assert.are.same({ "cancelled", "skipped", "done", "cancelled" }, statuses(graph, "a", "b", "c", "d"))
    assert.are.same({ { "a@0", "c@0" }, "cancelled" }, { log, graph.status })
    assert.error_matches(function() graph:cancel_step("e") end, "Graph:cancel_step: there is no step 'e'")
  end)

  it("can be cancelled by name from its own step", function()
    local graph = task.graph({
      a = { run = function() task.cancel("boot") end },
      b = { run = job("b") },
    }, { name = "boot" })
    assert.are.same({ "cancelled", "cancelled" }, statuses(graph, "a", "b"))
    assert.are.same({}, log)
    assert.is_nil(task.find("boot"))
  end)

  it("starts no step while its owner is paused, and ends with its owner", function()
    local Owner = neap.component("Owner")
    local node = neap.scene.spawn({ components = { Owner } })
    local function pause()
      task.wait_frames(1)
      node.paused = true
    end
    local steps = { a = { run = pause }, b = { after = { "a" }, run = job("b", 9) } }
    local graph = task.graph(steps, { owner = node:get(Owner) })
    step(3)
    node.paused = false
    step()
    assert.are.same({ "b@4" }, log)
    node:destroy()
    assert.are.equal("cancelled", graph.status)
  end)

  it("names a cycle or a missing step before anything runs", function()
    local function needs(...) return { after = { ... }, run = job("ran") } end
    assert.has_error(
      function() task.graph({ a = needs("e", "b"), b = needs("c"), c = needs("d"), d = needs("b"), e = needs() }) end,
      "neap.task.graph: these steps wait for each other in a cycle: b -> c -> d -> b"
    )
    assert.error_matches(function() task.graph({ a = needs("a") }) end, "a %-> a$")
    assert.has_error(
      function() task.graph({ load = needs(), spawn = needs("laod") }) end,
      "neap.task.graph: 'spawn' comes after 'laod', but there is no such step; did you mean 'load'?"
    )
    assert.has_error(
      function() task.graph({ a = {} }) end,
      "neap.task.graph: 'steps.a.run' must be a function, not nil"
    )
    assert.are.same({}, log)
  end)
end)

describe("a queue", function()
  it("runs its jobs one after another, the first at once", function()
    local queue = task.queue()
    queue:add(job("a", 2))
    local second = queue:add(function(word) return job(word, 1)() end, "b")
    queue:add(job("c"))
    assert.are.same({ { "a@0" }, 3 }, { log, queue.count })
    step(3)
    assert.are.same({ { "a@0", "b@2", "c@3" }, 0, true }, { log, queue.count, queue.active })
    assert.are.same({ true, "b" }, outcome_of(second))
  end)

  it("runs a job that a job adds after that one, and any number in one frame", function()
    local queue, count = task.queue(), 0
    local function again()
      local mine = count
      if count < 5000 then queue:add(again) end
      assert.are.equal(mine, count)
      count = count + 1
    end
    queue:add(again)
    assert.are.equal(5001, count)
  end)

  it("goes on after a job that is cancelled or fails", function()
    local queue = task.queue()
    local first, second = queue:add(job("a", 9)), queue:add(job("b"))
    queue:add(error, "broken", 0)
    queue:add(job("d"))
    second:cancel()
    assert.has_error(function() first:cancel() end, "broken")
    assert.are.same({ "a@0", "d@0" }, log)
  end)

  it("holds its jobs while it, or the next job, is paused", function()
    local queue = task.queue()
    queue:pause()
    queue:add(job("a"))
    local second = queue:add(job("b"))
    second:pause()
    step(2)
    queue:resume()
    step(2)
    second:resume()
    step()
    assert.are.same({ "a@3", "b@5" }, log)
  end)

  it("clears the jobs that wait, and is done once it is closed and empty", function()
    local queue = task.queue({ name = "talk" })
    queue:add(job("a", 2))
    local second = queue:add(job("b"))
    task.find("talk"):clear()
    queue:close()
    assert.are.same({ "cancelled", "running", 1 }, { second.status, queue.status, queue.count })
    assert.has_error(function() queue:add(print) end, "Queue:add: the queue has been closed")
    step(2)
    assert.are.same({ { true }, { "a@0" } }, { outcome_of(queue), log })
  end)

  it("cancels all its jobs with it, and those that come later", function()
    local queue = task.queue()
    local jobs = { queue:add(job("a", 2)), queue:add(job("b")) }
    queue:cancel()
    jobs[3] = queue:add(job("c"))
    step(3)
    assert.are.same({ "cancelled", "cancelled", "cancelled" }, { jobs[1].status, jobs[2].status, jobs[3].status })
    assert.are.same({ { "a@0" }, 0 }, { log, queue.count })
  end)
end)
