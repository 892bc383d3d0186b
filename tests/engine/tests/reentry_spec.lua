local scene, spawn, step = neap.scene, neap.scene.spawn, neap.test.step

describe("a destroyed hook", function()
  local log, Hook, Spark, level

  ---Adds a node to the level whose `destroyed` hook is `hook`.
  local function on_end(hook)
    local node = spawn({ parent = level })
    node:add(Hook).destroyed = hook
    return node
  end

  before_each(function()
    log, Spark, level = {}, neap.component("Spark"), scene.load({})
    function Spark:init() log[#log + 1] = "init" end
    function Spark:destroyed(reason) log[#log + 1] = reason end
    Hook = neap.component("Hook")
  end)

  it("can spawn into a scene that is unloading", function()
    local spark
    on_end(function(self)
      spark = spawn({ name = "Spark", parent = self.node.scene, components = { Spark } })
      spawn({}):destroy()
      spark.x = 5
    end)
    level:destroy()
    assert.are.same({ "init", "unloaded" }, log)
    assert.is_false(spark.alive)
    assert.is_nil(scene.find("Spark"))
    assert.are.same({ 0, 0 }, { scene.count(), scene.count(Spark) })
  end)

  it("that spawns its own replacement comes to an end", function()
    function Spark:destroyed()
      log[#log + 1] = "end"
      spawn({ parent = level, components = { Spark } })
    end
    spawn({ parent = level, components = { Spark } })
    level:destroy()
    assert.are.same({ "init", "end", "init", "end" }, log)
    assert.are.same({ 0, 0 }, { scene.count(), scene.count(Spark) })
  end)

  it("can spawn under a parent that it has destroyed", function()
    on_end(function()
      level:destroy()
      spawn({ parent = level, components = { Spark } })
    end):destroy()
    assert.are.same({ "init", "destroyed" }, log)
    assert.are.equal(0, scene.count())
  end)

  it("can move nodes in, which end unless they leave again", function()
    local stays, leaves = spawn({}), spawn({})
    on_end(function()
      stays.parent, leaves.parent = level, level
      leaves.parent = nil
    end)
    level:destroy()
    assert.are.same({ false, true, 1 }, { stays.alive, leaves.alive, scene.count() })
  end)

  it("can read a node that its own clean-up destroyed", function()
    local node = on_end(function(self) log[1] = self.node.x end)
    node:get(Hook):own(node)
    node:remove(node:get(Hook))
    assert.are.same({ 0 }, log)
    assert.error_matches(function() return node.x end, "has been destroyed")
  end)

  it("can add a component, which never starts", function()
    on_end(function(self) self.node:add(Spark, { name = "Late" }) end):destroy()
    assert.are.same({}, log)
    assert.are.equal(0, scene.count(Spark))
    assert.is_nil(scene.find("Late"))
  end)
end)

describe("a draw hook", function()
  it("can destroy its node, whose drawings then pass to no other", function()
    local Flash, Puff = neap.component("Flash"), neap.component("Puff")
    function Flash:draw()
      neap.draw.circle(0, 0, 10)
      self.node:destroy()
      neap.draw.circle(0, 0, 20)
      spawn({ x = 100, y = 100, components = { Puff } })
      assert.are.equal(1, scene.count())
    end
    spawn({ x = 50, y = 50, components = { Flash } })
    step(1)
    assert.are.same({ 0, 0, 1 }, { neap.test.pixel(50, 50), neap.test.pixel(100, 100), scene.count(Puff) })
  end)
end)

describe("hooks that set each other off twice over", function()
  it("stop at the limit in init", function()
    local Cell = neap.component("Cell")
    function Cell:init() spawn({ components = { Cell, Cell } }) end
    assert.error_matches(function() spawn({ components = { Cell } }) end, "callbacks nest at most 1000 deep")
  end)

  it("stop at the limit in destroyed", function()
    local Cell = neap.component("Cell")
    function Cell:destroyed() spawn({ components = { Cell, Cell } }):destroy() end
    assert.error_matches(function() spawn({ components = { Cell } }):destroy() end, "callbacks nest at most 1000 deep")
    assert.are.equal(0, scene.count())
  end)
end)

describe("a manager that starts again", function()
  it("is enabled, and sits out the pass in which it ended", function()
    local First, Second, frames = neap.manager("First"), neap.manager("Second"), {}
    function First:update()
      self.enabled, Second.enabled = false, false
      neap.managers.release("Second")
      neap.managers.get("Second")
    end
    function Second:update() frames[#frames + 1] = neap.time.frame end
    step(2)
    assert.are.same({ 2 }, frames)
  end)
end)

describe("long lists", function()
  it("of components keep their order while some are removed", function()
    local Part, node, parts = neap.component("Part"), spawn({}), {}
    for index = 1, 60 do
      parts[index] = node:add(Part)
    end
    while parts[1] do
      node:remove(table.remove(parts, #parts * 7 % 5 % #parts + 1))
      assert.are.equal(#parts, #node:components())
      assert.are.equal(parts[1], node:get(Part))
      assert.are.equal(parts[#parts], node:components()[#parts])
    end
  end)

  it("of instances can be used as a queue", function()
    local Job, taken = neap.component("Job", { id = 0 }), {}
    for id = 1, 6 do
      spawn({ components = { Job({ id = id }) } })
    end
    for round = 1, 6 do
      local next_job, loop = scene.each(Job)
      local job = next_job(loop)
      taken[round] = job.id
      job.node:destroy()
      if round == 3 then step(1) end
    end
    assert.are.same({ 1, 2, 3, 4, 5, 6 }, taken)
  end)

  it("of scenes follow one that moves", function()
    local left, right = scene.load({}), scene.load({})
    local room = scene.switch({ parent = left })
    room.parent = right
    assert.is_nil(scene.current(left))
    assert.are.equal(room, scene.current(right))
    left:destroy()
    assert.are.equal(right, scene.current())
  end)
end)
