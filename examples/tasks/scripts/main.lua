-- A rocket launch: a graph of checks, a countdown that Space skips, and a queue of announcements.
local task = neap.task
local Launch = neap.manager("Launch", { line = "", count = "" })

local function takes(seconds)
  return function() task.wait(seconds) end
end

function Launch:say(line)
  self.radio:add(function()
    self.line = line
    task.wait(1)
  end)
end

function Launch:fly()
  self:say("Running checks")
  self.checks = task.graph({
    fuel = { run = takes(1.5) },
    power = { run = takes(0.5) },
    guidance = { after = { "power" }, run = takes(0.5) },
    engines = { after = { "fuel", "guidance" }, run = takes(0.5) },
  }, { owner = self })
  task.await(self.checks)

  self:say("All systems go. Space launches now")
  task.race(function()
    for count = 3, 1, -1 do
      self.count = tostring(count)
      task.wait(1)
    end
  end, function()
    task.wait_until(function() return neap.input.pressed("key:space") end)
  end)

  self.count = ""
  self:say("Lift-off")
  local shape = { kind = "polygon", points = { 0, -40, 16, 30, -16, 30 }, color = "#ffb347" }
  local rocket = task.current():own(neap.scene.spawn({ x = 400, y = 400, shape = shape }))
  for speed = 1, 100 do
    rocket.y = rocket.y - speed / 10
    task.wait_frames(1)
  end
end

function Launch:init()
  self.radio = task.queue({ owner = self })
  self:task(function()
    while true do
      task.await(function() self:fly() end)
    end
  end)
end

function Launch:draw()
  neap.draw.text(self.line, 24, 24, { size = 24 })
  neap.draw.rect(24, 64, 240 * self.checks.progress, 8, { color = "#7bd88f" })
  for index, step in ipairs({ "power", "guidance", "fuel", "engines" }) do
    neap.draw.text(step .. ": " .. self.checks:step_status(step), 24, 64 + index * 24)
  end
  neap.draw.text(self.count, 380, 200, { size = 72 })
end
