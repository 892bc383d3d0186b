-- A game inside a Rust program, which gives it the module `scores`. Space scores, and Escape quits.

local scores = require("scores")

local Game = neap.manager("Game", { points = 0, best = 0 })

function Game:init()
  self.ball = neap.scene.spawn({ x = 320, y = 200, shape = { kind = "circle", radius = 60, color = "#ff8040" } })
  self:on("paint", function(color) self.ball.shape.color = color end)
end

function Game:update()
  if neap.input.pressed("key:escape") then neap.quit() end
  if not neap.input.pressed("key:space") then return end
  self.points = self.points + 10
  self.best = scores.submit(self.points)
  neap.events.emit("scored", self.points)
  self.ball.scale_x, self.ball.scale_y = 1.3, 1.3
  self:tween(self.ball, 0.3, { scale_x = 1, scale_y = 1 })
end

---@return string
function Game:status() return ("%d points, best %d"):format(self.points, self.best) end

function Game:draw() neap.draw.text("Press Space: " .. self:status(), 16, 16, { size = 28 }) end
