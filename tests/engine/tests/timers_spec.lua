local step = neap.test.step

local function frame_log()
  local frames = {}
  return frames, function() frames[#frames + 1] = neap.time.frame end
end

describe("time", function()
  it("counts frames and scaled seconds", function()
    step(30)
    neap.time.scale = 0.5
    step(30)
    assert.are.equal(60, neap.time.frame)
    assert.near(0.75, neap.time.now, 1e-9)
    assert.near(1, neap.time.unscaled_now, 1e-9)
    assert.near(1 / 120, neap.time.dt, 1e-12)
  end)

  it("refuses a bad scale and keeps its other fields read-only", function()
    assert.error_matches(function() neap.time.scale = -1 end, "'scale' must be a number from 0 to 1000, not %-1")
    assert.error_matches(function() neap.time.now = 1 end, "'now' of neap.time is read%-only")
    assert.error_matches(function() print(neap.time.frames) end, "did you mean 'frame'")
  end)
end)

describe("timers", function()
  it("fire half a second in at frame 30", function()
    local frames, note = frame_log()
    neap.timer.after(0.5, note)
    step(90)
    assert.are.same({ 30 }, frames)
  end)

  it("never drift", function()
    local frames, note = frame_log()
    neap.timer.every(0.1, note)
    step(6000)
    assert.are.equal(1000, #frames)
    assert.are.equal(6000, frames[1000])
  end)

  it("catch up within a frame, interleaved by due time", function()
    local log = {}
    neap.timer.every(0.005, function() log[#log + 1] = "a" end)
    neap.timer.every(0.008, function() log[#log + 1] = "b" end)
    step(1)
    assert.are.equal("abaab", table.concat(log))
  end)

  it("break ties by creation", function()
    local log = {}
    for index = 1, 5 do
      neap.timer.after(index % 2 == 0 and 0.3 or 0.1 * 3, function() log[#log + 1] = index end)
    end
    step(18)
    assert.are.same({ 1, 2, 3, 4, 5 }, log)
  end)

  it("stop after their count, and have ended in the last call", function()
    local seen = {}
    neap.timer.every(0.1, function(timer) seen[#seen + 1] = timer.active end, { count = 3 })
    step(60)
    assert.are.same({ true, true, false }, seen)
  end)

  it("can be cancelled twice, from their own callback and by an earlier one of the pass", function()
    local calls, victim = 0, nil
    local own = neap.timer.every(0.001, function(timer)
      calls = calls + 1
      timer:cancel()
      timer:cancel()
      victim:cancel()
    end)
    victim = neap.timer.after(0.002, function() calls = calls + 100 end)
    step(5)
    assert.are.equal(1, calls)
    assert.is_false(own.active)
  end)

  it("made in a pass wait for the next", function()
    local frames, note = frame_log()
    neap.timer.after(0, function() neap.timer.after(0, note) end)
    step(3)
    assert.are.same({ 2 }, frames)
  end)

  it("keep what is left while paused", function()
    local frames, note = frame_log()
    local timer = neap.timer.after(0.5, note)
    step(10)
    timer:pause()
    timer:pause()
    assert.is_true(timer.active and timer.paused)
    step(100)
    timer:resume()
    step(100)
    assert.are.same({ 130 }, frames)
  end)

  it("follow the time scale unless they are unscaled", function()
    local log = {}
    neap.time.scale = 0.5
    neap.timer.after(0.5, function() log.scaled = neap.time.frame end)
    neap.timer.after(0.5, function() log.unscaled = neap.time.frame end, { unscaled = true })
    neap.timer.after_frames(7, function() log.frames = neap.time.frame end)
    step(70)
    assert.are.same({ scaled = 60, unscaled = 30, frames = 7 }, log)
  end)

  it("wait for a predicate", function()
    local frames, note = frame_log()
    local timer = neap.timer.when(function() return neap.time.frame >= 4 end, note)
    step(10)
    assert.are.same({ 4 }, frames)
    assert.is_false(timer.active)
  end)

  it("go on with the next one after an error", function()
    local frames, note = frame_log()
    neap.timer.after(0, function() error("broken") end)
    neap.timer.after(0, note)
    assert.error_matches(function() step(1) end, "timers_spec.lua:%d+: broken")
    step(1)
    assert.are.same({ 1 }, frames)
  end)

  it("name the function, the parameter and the value in a mistake", function()
    assert.error_matches(
      function() neap.timer.after("2", print) end,
      "timers_spec.lua:%d+: neap.timer.after: 'seconds' must be a finite number, 0 or more, not \"2\""
    )
    assert.error_matches(function() neap.timer.every(0, print) end, "0.0001 or more, not 0")
    assert.error_matches(function() neap.timer.after(0 / 0, print) end, "not NaN")
    assert.error_matches(function() neap.timer.after(1) end, "'callback' must be a function, not nil")
    assert.error_matches(function() neap.timer.every(1, print, { cuont = 1 }) end, "did you mean 'count'")
  end)
end)

describe("a component's timers", function()
  local function spawn(parent, options)
    local frames, note = frame_log()
    local Ticker = neap.component("Ticker")
    function Ticker:init() self:after(0.5, note, options) end
    return neap.scene.spawn({ parent = parent, components = { Ticker } }), frames
  end

  it("run on their node's clock, whose scales multiply", function()
    local parent = neap.scene.spawn({ time_scale = 0.5 })
    local node, frames = spawn(parent)
    step(20)
    node.time_scale = 4
    step(100)
    assert.are.same({ 30 }, frames)
  end)

  it("stand still under a paused ancestor, even if unscaled", function()
    local parent = neap.scene.spawn({ time_scale = 0 })
    local _, frames = spawn(parent, { unscaled = true })
    step(10)
    parent.paused = true
    step(50)
    parent.paused = false
    step(50)
    assert.are.same({ 80 }, frames)
  end)

  it("change pace with a new parent", function()
    local node, frames = spawn()
    step(10)
    node.parent = neap.scene.spawn({ time_scale = 2 })
    step(50)
    assert.are.same({ 20 }, frames)
  end)

  it("end with it", function()
    local node, frames = spawn()
    node:destroy()
    step(60)
    assert.are.same({}, frames)
  end)
end)
