local arena = require("arena")
local layers = require("layers")

---Announces the turns of the fight, one at a time.
---@class Herald: neap.Component
local Herald = neap.component("Herald")

function Herald:init()
  local queue = self:own(neap.task.queue())
  self:on("boss_arrived", function() queue:add(self.announce, self, "SOMETHING STIRS BELOW", "#ff8fc4") end)
  self:on("boss_beaten", function() queue:add(self.announce, self, "THE CURRENT QUICKENS", "#5ff2ff") end)
end

---Slides a line in and out, and returns when it has gone.
---@param line string
---@param color neap.Color
function Herald:announce(line, color)
  local node = neap.scene.spawn({
    parent = self.node,
    layer = layers.WORDS,
    x = arena.WIDTH / 2 - 120,
    y = arena.HEIGHT - 190,
    alpha = 0,
    text = { text = line, size = 34, color = color },
  })
  local slide = self:tween()
  slide:append(node, 0.5, { x = arena.WIDTH / 2, alpha = 1 }, { ease = "out_cubic" })
  slide:wait(1)
  slide:append(node, 0.4, { x = arena.WIDTH / 2 + 120, alpha = 0 }, { ease = "in_cubic" })
  neap.task.await(slide)
  node:destroy()
end

return Herald
