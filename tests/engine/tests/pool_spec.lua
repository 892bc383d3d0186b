local pool, step = neap.pool, neap.test.step

local log
before_each(function() log = {} end)

local function counts(of) return { of.live, of.idle, of.total } end

describe("a pool of a prefab", function()
  local Bullet, prefab
  before_each(function()
    Bullet = neap.component("Bullet", { speed = 1, hits = {} })
    function Bullet:init(word) log[#log + 1] = ("init %g %s"):format(self.node.x, tostring(word)) end
    function Bullet:destroyed(reason) log[#log + 1] = ("%s %g"):format(reason, self.node.x) end
    prefab =
      { y = 5, shape = { kind = "circle", radius = 2 }, components = { Bullet }, children = { { mount = "tip" } } }
  end)

  it("preloads without hooks, and with nothing in the scene", function()
    assert.are.same({ 0, 3, 3 }, counts(pool.new({ prefab = prefab, preload = 3 })))
    step()
    assert.are.same({ 0, 0, {} }, { neap.scene.count(), neap.scene.count(Bullet), log })
  end)

  it("starts each life from the defaults, and leaves earlier references dead", function()
    local bullets = pool.new({ prefab = prefab, preload = 1 })
    local first = bullets:spawn({ x = 1, rotation = 2 }, "a")
    local old = first:get(Bullet)
    local timer = old:after(1, print)
    old.speed, old.hits[1], old.extra, first.visible, first.shape.radius = 9, "bat", true, false, 7
    first:child("tip"):destroy()
    assert.are.same({ 1, 5, 2, { 1, 0, 1 } }, { first.x, first.y, first.rotation, counts(bullets) })
    first:destroy()
    assert.are.same({ 0, 1, 1 }, counts(bullets))
    local second = bullets:spawn()
    first:destroy()
    assert.are.same({ speed = 1, hits = {} }, neap.fields(second:get(Bullet)))
    assert.are.same({ 0, true, 2, true }, { second.x, second.visible, second.shape.radius, second:child("tip").alive })
    assert.are.same({ false, true, false }, { first.alive, second.alive, timer.active })
    assert.error_matches(function() return first.x end, "the node has been destroyed")
    assert.are.same({ { "init 1 a", "destroyed 1", "init 0 nil" }, { 1, 0, 1 } }, { log, counts(bullets) })
  end)

  it("merges and checks overrides as neap.scene.spawn does, and keeps none", function()
    local bullets, level = pool.new({ prefab = prefab }), neap.scene.spawn({})
    local node = bullets:spawn({ parent = level, shape = { radius = 8 }, components = { Bullet({ speed = 3 }) } })
    assert.are.same({ 8, 3, "circle" }, { node.shape.radius, node:get(Bullet).speed, node.shape.kind })
    assert.are.equal(level, bullets:spawn({ parent = level }).parent)
    assert.are.equal(2, bullets:spawn().shape.radius)
    level:destroy()
    assert.has_error(
      function() bullets:spawn({ x = 0 / 0 }) end,
      "Pool:spawn: 'overrides.x' must be a finite number, not NaN"
    )
    assert.error_matches(function() bullets:spawn({ rotaton = 1 }) end, "did you mean 'rotation'")
    assert.error_matches(function() bullets:spawn({ parent = level }) end, "must be a node that is alive")
    assert.error_matches(function() bullets:spawn(false) end, "'overrides' must be a table, not false")
    assert.are.same({ 1, 2, 3 }, counts(bullets))
  end)

  it("refuses to spawn under a prefab's parent that is gone", function()
    local level = neap.scene.spawn({})
    local sparks = pool.new({ prefab = { parent = level } })
    level:destroy()
    assert.has_error(function() sparks:spawn() end, "the parent has been destroyed")
  end)

  it("gives nil at its limit, or recycles the oldest", function()
    local strict = pool.new({ prefab = {}, limit = 1 })
    assert.is_not_nil(strict:spawn())
    assert.is_nil(strict:spawn())
    local bullets = pool.new({ prefab = prefab, limit = 2, recycle = true })
    local nodes = { bullets:spawn({ x = 1 }), bullets:spawn({ x = 2 }), bullets:spawn({ x = 3 }) }
    assert.are.same({ "init 1 nil", "init 2 nil", "destroyed 1", "init 3 nil" }, log)
    assert.is_true(bullets:list()[1] == nodes[2] and bullets:list()[2] == nodes[3])
    assert.are.same({ 2, 0, 2 }, counts(bullets))
  end)

  it("keeps its limit when hooks spawn and destroy", function()
    local bullets = pool.new({ prefab = prefab, limit = 2, recycle = true })
    function Bullet:init(is_dud)
      if is_dud then self.node:destroy() end
    end
    assert.is_false(bullets:spawn(nil, true).alive)
    function Bullet.destroyed() bullets:spawn() end
    for _ = 1, 5 do
      bullets:spawn()
    end
    bullets:release_all()
    assert.are.same({ 2, 2 }, { bullets.live, neap.scene.count(Bullet) })
  end)

  it("releases after a delay on the node's clock, and never in a later life", function()
    local bullets = pool.new({ prefab = {} })
    local slow, early = bullets:spawn({ time_scale = 0.5 }), bullets:spawn()
    bullets:release(slow, 0.1)
    local timer = bullets:release(early, 0.1)
    bullets:release(early)
    local later = bullets:spawn()
    step(11)
    assert.are.same({ true, true, false }, { slow.alive, later.alive, timer.active })
    step()
    assert.is_false(slow.alive)
    assert.has_error(function() bullets:release(slow) end, "Pool:release: this one has already been released")
    assert.has_error(function() bullets:release(neap.scene.spawn({})) end, "Pool:release: a node is not from this pool")
  end)

  it("adopts a node, and is found by name, prefab, node or component", function()
    local bullets = pool.new({ prefab = prefab, name = "bullets" })
    local node = neap.scene.spawn(prefab)
    assert.is_nil(pool.find(node))
    assert.are.equal(node, bullets:adopt(node))
    for _, what in ipairs({ "bullets", prefab, node, node:get(Bullet) }) do
      assert.are.equal(bullets, pool.find(what))
    end
    assert.has_error(function() bullets:adopt(node) end, "Pool:adopt: 'thing' is already in a pool")
    assert.has_error(function() bullets:adopt({}) end, "Pool:adopt: 'thing' must be a node that is alive, not a table")
    node:destroy()
    assert.is_nil(pool.find(node))
    assert.is_nil(pool.find({}))
    assert.are.same({ 0, 1, 1 }, counts(bullets))
  end)

  it("ends with the scope that owns it, and takes its nodes along", function()
    local bullets = neap.manager("Game"):own(pool.new({ prefab = prefab, preload = 5, name = "bullets" }))
    bullets:spawn({ x = 1 })
    step()
    neap.managers.release("Game")
    bullets:destroy()
    assert.are.same({ false, { 0, 0, 0 }, "destroyed 1" }, { bullets.alive, counts(bullets), log[2] })
    assert.is_nil(pool.find("bullets"))
    assert.has_error(function() bullets:spawn() end, "Pool:spawn: the pool has been destroyed")
  end)

  it("holds memory for its idle nodes, until they are culled", function()
    local function kilobytes()
      step()
      collectgarbage()
      return collectgarbage("count")
    end
    local before = kilobytes()
    pool.new({ prefab = prefab, preload = 20000, cull = { above = 0, interval = 0.1 } })
    local held = kilobytes() - before
    step(6)
    assert.is_true(held > 4000 and kilobytes() - before < held / 3)
  end)
end)

describe("a pool of objects", function()
  local function new_pool(options)
    local made = 0
    function options.create()
      made = made + 1
      return { id = made }
    end
    function options.destroy(object) log[#log + 1] = object.id end
    return pool.new(options)
  end

  it("uses its objects again, and resets them for each life", function()
    local lists = new_pool({ reset = function(object, word) object.word = word end })
    local first, second = lists:spawn("a"), lists:spawn("b")
    lists:release(first)
    assert.are.equal(first, lists:spawn("c"))
    assert.are.same({ { id = 2, word = "b" }, { id = 1, word = "c" } }, lists:list())
    lists:release(second)
    assert.are.equal(lists, pool.find(second))
    assert.has_error(function() lists:release(second) end, "Pool:release: this one has already been released")
    assert.has_error(function() lists:release(nil) end, "Pool:release: nil is not from this pool")
    lists:destroy()
    lists:release(first)
    assert.are.same({ 1, 2 }, log)
    assert.is_nil(pool.find(first))
  end)

  it("recycles, adopts and releases all", function()
    local lists = new_pool({ limit = 2, recycle = true })
    local first, own = lists:spawn(), { id = "own" }
    lists:adopt(own)
    assert.are.equal(first, lists:spawn())
    assert.are.same({ own, first }, lists:list())
    lists:release_all()
    assert.are.same({ 0, 2, 2 }, counts(lists))
    assert.error_matches(function() lists:adopt(1) end, "must be an object, such as a table, not 1")
  end)

  it("does not let a delayed release end a later life", function()
    local lists = new_pool({})
    local object = lists:spawn()
    lists:release(object, 0.1)
    lists:release(object)
    lists:release(lists:spawn(), 0.2)
    step(11)
    assert.are.equal(1, lists.live)
    step()
    assert.are.equal(0, lists.live)
  end)

  it("preloads over frames after a delay, counting what was spawned meanwhile", function()
    local lists, totals = new_pool({ preload = { count = 6, per_frame = 2, delay = 0.05 } }), {}
    lists:spawn()
    for frame = 1, 6 do
      step()
      totals[frame] = lists.total
    end
    assert.are.same({ 1, 1, 3, 5, 6, 6 }, totals)
  end)

  it("culls idle ones in rounds, from when the total passes the mark and down to it", function()
    local lists, totals = new_pool({ preload = 2, cull = { above = 2, interval = 0.5, max = 2 } }), {}
    step(20)
    for _ = 1, 7 do
      lists:spawn()
    end
    step(30)
    assert.are.equal(7, lists.total)
    lists:release_all()
    step(29)
    for round = 1, 5 do
      totals[round] = lists.total
      step(30)
    end
    assert.are.same({ { 7, 5, 3, 2, 2 }, 5 }, { totals, #log })
  end)

  it("loses nothing to an error in its functions", function()
    local lists = new_pool({ reset = function(_, is_broken) return is_broken and error("broken", 0) end })
    assert.has_error(function() lists:spawn(true) end, "broken")
    assert.are.same({ 0, 1, 1 }, counts(lists))
    local shared = {}
    assert.error_matches(function()
      pool.new({ name = "bad", preload = 2, create = function() return shared end })
    end, "'create' must return a new object, and what it returned is already in a pool")
    assert.is_nil(pool.find("bad"))
  end)

  it("logs if asked", function()
    local lists = new_pool({ name = "lists", preload = 1, limit = 1, log = true })
    local object = lists:spawn()
    lists:spawn()
    lists:release(object)
    local messages = {}
    for index, entry in ipairs(neap.test.log()) do
      messages[index] = entry.message
    end
    assert.are.same({
      "[pool] lists preloaded 1 (0 live, 1 idle)",
      "[pool] lists spawned one (1 live, 0 idle)",
      "[pool] lists is at its limit (1 live, 0 idle)",
      "[pool] lists released one (0 live, 1 idle)",
    }, messages)
  end)
end)

describe("neap.pool", function()
  it("destroys a group as a whole", function()
    local kept, first = pool.new({ prefab = {} }), pool.new({ prefab = {}, group = "level" })
    local second = pool.new({ create = table.pack, group = "level" })
    local node = first:spawn()
    assert.are.same({ "default", 3, 2 }, { kept.group, #pool.list(), #pool.list("level") })
    pool.destroy_group("level")
    assert.are.same({ true, false, false, false }, { kept.alive, first.alive, second.alive, node.alive })
    assert.are.equal(kept, pool.list()[1])
  end)

  it("refuses options that do not go together", function()
    local function refuses(message, options)
      assert.error_matches(function() pool.new(options) end, message, 1, true)
    end
    pool.new({ prefab = {}, name = "taken" })
    refuses("neap.pool.new: needs either 'prefab' or 'create'", {})
    refuses("needs either 'prefab' or 'create'", { prefab = {}, create = print })
    refuses("'reset' and 'destroy' go with 'create'", { prefab = {}, reset = print })
    refuses("'recycle' needs a 'limit'", { prefab = {}, recycle = true })
    refuses("cannot preload 3 with a limit of 2", { prefab = {}, preload = 3, limit = 2 })
    refuses("there is already a pool named 'taken'", { prefab = {}, name = "taken" })
    refuses("must be a whole number from 0 to 1000000 or a table", { prefab = {}, preload = 1e9 })
    refuses("'options.prefab' has no option 'sprit'; did you mean 'sprite'?", { prefab = { sprit = {} } })
    refuses("assets/missing.png", { prefab = { sprite = { image = "assets/missing.png" } } })
  end)
end)
