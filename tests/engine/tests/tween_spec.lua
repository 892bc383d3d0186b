local step, to = neap.test.step, neap.tween.to

local function near(expected, actual) assert.near(expected, actual, 1e-7) end

---The host moves nodes, and Lua all else: each of these must hold for both.
local TARGETS = {
  { "a node", function() return neap.scene.spawn({}) end },
  { "a table", function() return { x = 0, y = 0, rotation = 0, alpha = 1 } end },
}

for _, kind in ipairs(TARGETS) do
  describe("a tween of " .. kind[1], function()
    local subject, log
    local function note(word)
      return function() log[#log + 1] = ("%s@%d"):format(word, neap.time.frame) end
    end
    before_each(function()
      subject, log = kind[2](), {}
    end)

    it("goes along its curve, and ends exactly and on time", function()
      subject.x = 0.1
      local options = { ease = "in_quad", on_start = note("start"), on_complete = note("end") }
      local tween = to(subject, 0.5, { x = 0.3, y = 8, alpha = 0 }, options)
      assert.are.same({}, log)
      step(15)
      near(0.15, subject.x)
      near(2, subject.y)
      near(0.75, subject.alpha)
      near(0.25, tween.time)
      step(15)
      assert.are.same({ 0.3, 8, 0, false, 0.5 }, { subject.x, subject.y, subject.alpha, tween.active, tween.time })
      assert.are.same({ "start@1", "end@30" }, log)
    end)

    it("takes as many frames when a timer starts it", function()
      neap.timer.after(0.5, function() to(subject, 0.5, { x = 1 }, { on_complete = note("end") }) end)
      step(61)
      assert.are.same({ "end@60" }, log)
    end)

    it("reads its start after the delay, and keeps the time that is left over", function()
      to(subject, 1, { x = 20 }, { delay = 0.125 })
      step(7)
      subject.x = 10
      step(8)
      near(11.25, subject.x)
    end)

    it("starts from given values at once, and can be relative", function()
      subject.x, subject.y = 5, 7
      to(subject, 1, { x = 10 }, { from = { x = -1, y = 2 }, relative = true })
      assert.are.same({ 4, 9 }, { subject.x, subject.y })
      step(60)
      assert.are.same({ 15, 7 }, { subject.x, subject.y })
    end)

    it("goes by speed", function()
      assert.are.equal(0.5, to(subject, 100, { x = 30, y = 40 }, { by_speed = true }).duration)
      step(15)
      near(20, subject.y)
    end)

    it("counts legs, which a yoyo mirrors", function()
      local options = { loops = 3, yoyo = true, ease = "in_quad", on_loop = note("loop"), on_complete = note("end") }
      to(subject, 1, { x = 16 }, options)
      step(75)
      near(9, subject.x)
      step(105)
      assert.are.same({ 16, { "loop@60", "loop@120", "end@180" } }, { subject.x, log })
      to(subject, 0.1, { x = 0.7 }, { loops = 2, yoyo = true })
      step(12)
      assert.are.equal(16, subject.x)
    end)

    it("loops for ever without drifting, also with many legs in a frame", function()
      to(subject, 0.007, { x = 7 }, { loops = math.huge })
      to(subject, 0.005, { y = 1 }, { loops = math.huge, on_loop = note("") })
      step(600)
      near(4, subject.x)
      assert.are.equal(2000, #log)
    end)

    it("turns the short way, and still ends on the value given", function()
      subject.rotation = 6
      to(subject, 1, { rotation = 0.5, x = 100 }, { shortest = true })
      step(30)
      near((6.5 + 2 * math.pi) / 2, subject.rotation)
      near(50, subject.x)
      step(30)
      assert.are.equal(0.5, subject.rotation)
    end)

    it("follows a path at an even speed, facing along it", function()
      local tween = to(subject, 70, {}, { path = { 30, 0, 30, 0, 30, 40 }, by_speed = true, orient = true })
      step(15)
      near(17.5, subject.x)
      step(30)
      near(22.5, subject.y)
      near(math.pi / 2, subject.rotation)
      step(15)
      assert.are.same({ 30, 40, false }, { subject.x, subject.y, tween.active })
    end)

    it("follows a spline through its points", function()
      subject.x = 5
      to(subject, 1, {}, { path = { 100, 100, 200, 0 }, spline = true, relative = true })
      local strides = {}
      for frame = 1, 60 do
        local x, y = subject.x, subject.y
        step()
        strides[frame] = math.sqrt((subject.x - x) ^ 2 + (subject.y - y) ^ 2)
        if frame == 20 then assert.is_true(subject.y > subject.x) end
        if frame == 30 then near(100, subject.y) end
      end
      assert.near(math.min(unpack(strides)), math.max(unpack(strides)), 0.2)
      assert.are.same({ 205, 0 }, { subject.x, subject.y })
    end)

    it("gives a field up to a newer tween, and is cancelled once it has none", function()
      local old = to(subject, 1, { x = 60, y = 60 }, { on_complete = note("old") })
      step(30)
      to(subject, 0.1, { x = 0 })
      step(10)
      assert.are.same({ 0, true }, { subject.x, old.active })
      near(40, subject.y)
      to(subject, 0, { y = 1 })
      assert.is_false(old.active)
      step(30)
      assert.are.same({ 0, 1, {} }, { subject.x, subject.y, log })
    end)

    it("takes no field from a newer tween when its delay is over", function()
      local old = to(subject, 1, { x = -5 }, { delay = 0.25, on_start = note("old") })
      to(subject, 1, { x = 60 })
      step(30)
      near(30, subject.x)
      assert.are.same({ false, {} }, { old.active, log })
    end)

    it("pauses, and stops where it is cancelled", function()
      local tween = to(subject, 1, { x = 60 }, { on_complete = note("end") })
      step(10)
      tween:pause()
      step(10)
      tween:resume()
      step(10)
      tween:cancel()
      tween:complete()
      tween:seek(1)
      tween:reverse()
      step(60)
      near(20, subject.x)
      near(1 / 3, tween.time)
      assert.are.same({}, log)
    end)

    it("seeks in silence, reverses to its start, and completes at once", function()
      local tween = to(subject, 1, { x = 60 }, { loops = 2, on_loop = note("loop"), on_complete = note("end") })
      tween:seek(1.25)
      near(15, subject.x)
      step(5)
      tween:reverse()
      step(30)
      near(50, subject.x)
      step(50)
      assert.are.same({ 0, true, { "loop@25", "end@85" } }, { subject.x, tween.reversed, log })
      tween = to(subject, 1, { x = 3 }, { delay = 9, loops = 1e15 + 1, yoyo = true, on_complete = note("now") })
      tween:pause()
      tween:complete()
      assert.are.same({ 3, "now@85", false }, { subject.x, log[3], tween.active })
      to(subject, 1, { x = 4 }, { loops = math.huge }):complete()
      assert.are.equal(4, subject.x)
    end)

    it("can be steered from its own callbacks", function()
      to(subject, 1, { x = 60 }, { on_update = function(tween) tween:complete() end, on_complete = note("x") })
      to(subject, 0.1, { y = 6 }, { loops = 9, on_loop = function(tween) tween:cancel() end, on_complete = note("y") })
      local function turn(tween)
        if subject.rotation > 9.5 and not tween.reversed then tween:reverse() end
      end
      to(subject, 1, { rotation = 60 }, { on_update = turn, on_complete = note("rotation") })
      step(60)
      assert.are.same({ 60, 0, 0, { "x@1", "rotation@20" } }, { subject.x, subject.y, subject.rotation, log })
    end)

    it("ignores the time scale if it is unscaled", function()
      neap.time.scale = 0.5
      to(subject, 1, { x = 60 })
      to(subject, 1, { y = 60 }, { unscaled = true })
      step(20)
      near(10, subject.x)
      near(20, subject.y)
    end)

    it("can be awaited", function()
      neap.task.run(function()
        log[1] = neap.task.await(to(subject, 0.1, { x = 1 }))
        log[2] = select(2, neap.task.await(to(subject, 9, { x = 2 })))
      end)
      step(6)
      to(subject, 1, { x = 0 })
      assert.are.same({ true, "cancelled" }, log)
    end)
  end)
end
