-- The log on the screen and in user/logs/game.log. Holding Space shows the debug messages of the tag "weather".
local log = neap.log
local COLORS = { debug = "#9aa0a6", info = "#ffffff", warn = "#ffb347" }

log.set_file("user/logs/game.log", { max_bytes = 20000, count = 2 })
log.set_level("info")

local Console = neap.manager("Console", { lines = {} })

function Console:init()
  self:own(log.on(function(level, message, tag)
    table.insert(self.lines, { text = ("[%s] %s"):format(tag, message), color = COLORS[level] })
    if #self.lines > 20 then table.remove(self.lines, 1) end
  end))

  local wind = neap.random.noise()
  self:every(0.2, function() log.debug({ wind = neap.math.round(wind(neap.time.now) * 30) }, { tag = "weather" }) end)
  self:every(1, function() log.info("a ship has docked", { tag = "harbour" }) end)
  self:every(3, function() log.warn("the quay is full", { tag = "harbour" }) end)
end

function Console:update() log.set_level(neap.input.down("key:space") and "debug" or "default", "weather") end

function Console:draw()
  neap.draw.text("Hold Space for the weather", 24, 24, { size = 24 })
  for index, line in ipairs(self.lines) do
    neap.draw.text(line.text, 24, 48 + index * 24, { color = line.color })
  end
end
