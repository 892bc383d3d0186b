local Enemy = require("components.enemy")
local arena = require("arena")
local patterns = require("patterns")

local POST_Y = 180

---A phase of the fight. Its pattern and its roaming belong to the state, so they stop when it exits.
---@param pattern string
---@param pace number Seconds for each move.
---@param following? string The phase that takes over...
---@param share? number ...when this much of the health is left.
---@return neap.StateSpec
local function phase(pattern, pace, following, share)
  return {
    to = { following },
    enter = function(self)
      neap.events.emit("boss_phase_began")
      self:task(function()
        neap.task.wait(0.5)
        patterns.play(self.node, pattern)
      end)
      self:task(function()
        while true do
          local x, y = arena.WIDTH / 2 + self.board.dice:number(-150, 150), POST_Y + self.board.dice:number(-25, 25)
          neap.task.await(self:tween(self.node, pace, { x = x, y = y }, { ease = "in_out_sine" }))
        end
      end)
    end,
    update = function(self)
      local enemy = self.node:get(Enemy) --[[@as Enemy]]
      if following and enemy.health <= enemy.max_health * share then self:go(following) end
    end,
  }
end

local Phases = neap.fsm.define("Boss", {
  initial = "arriving",
  states = {
    arriving = {
      to = { "blooming" },
      enter = function(self)
        neap.events.emit("boss_arrived")
        self
          :tween()
          :append(self.node, 1.3, { y = POST_Y }, { ease = "out_back" })
          :call(function() self:go("blooming") end)
      end,
    },
    blooming = phase("bloom", 4, "hunting", 0.65),
    hunting = phase("tide", 2.5, "raging", 0.3),
    raging = phase("thrash", 1.8),
  },
})

---The angler, which fights in phases.
---@class Boss: neap.Component
---@field phases neap.Machine
local Boss = neap.component("Boss")

function Boss:init() self.phases = Phases:start(self, { dice = neap.random.stream("angler") }) end

return Boss
