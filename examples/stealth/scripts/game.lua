local museum = require("museum")

---Says how a night ends, and begins the next.
---@class NightShift.Game: neap.Manager
---@field has_gem boolean
---@field outcome string|false
local Game = neap.manager("Game", { has_gem = false, outcome = false })

local REACH = 28

function Game:init()
  self:begin()
  self:on("caught", function() self:finish("Caught!") end)
end

function Game:begin()
  self.has_gem, self.outcome = false, false
  neap.scene.switch(museum())
end

---@param outcome string
function Game:finish(outcome)
  self.outcome = outcome
  assert(neap.scene.current()).paused = true
  self:after(2, function() self:begin() end)
end

---@param name string
---@return neap.Node?
local function within_reach(name)
  local thief = assert(neap.scene.find("Thief"))
  local thing = neap.scene.find(name)
  return thing and neap.math.distance(thief.x, thief.y, thing.x, thing.y) < REACH and thing or nil
end

function Game:update()
  if self.outcome then return end
  local gem = within_reach("Gem")
  if gem then
    self.has_gem = true
    gem:destroy()
  elseif self.has_gem and within_reach("Door") then
    self:finish("You got away!")
  end
end

function Game:draw()
  local width, height = neap.screen.size()
  neap.draw.text(self.has_gem and "Now back to the green door" or "Take the gem, and stay out of the light", 40, 16, {
    size = 24,
  })
  neap.draw.text("Arrows walk. Space knocks, which draws guards near.", 40, 48, { size = 16, color = "#a4abbc" })
  if not self.outcome then return end
  neap.draw.rect(0, 0, width, height, { color = "#0d1019a0" })
  neap.draw.text(self.outcome --[[@as string]], width / 2, height / 2, { size = 64, pivot = { 0.5, 0.5 } })
end

return Game
