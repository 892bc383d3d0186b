local Eyes = require("eyes")
local legs = require("legs")
local plan = require("plan")

require("leaves")

---A guard. Its machine says what mood it is in, and trees say what it does on patrol and in a search.
---@class NightShift.Guard: neap.Component
---@field round string The letters of its stops.
---@field doubt number For how many seconds it must see the thief to give chase.
---@field chase_speed number
---@field reach number
---@field earshot number In pixels of the way round the walls.
local Guard = neap.component("Guard", { round = "", doubt = 0.6, chase_speed = 135, reach = 24, earshot = 400 })

---@param color string
---@return fun(self: neap.State)
local function shine(color)
  return function(self) self.node:get(Eyes).color = color end
end

---Whether the thief is in sight. If so, where it is becomes the clue.
---@param self neap.State
---@return boolean
local function spots(self)
  local thief = neap.scene.find("Thief")
  if not thief or not self.node:get(Eyes):sees(thief) then return false end
  self.board.clue = { x = thief.x, y = thief.y }
  return true
end

local Mood = neap.fsm.define("Guard", {
  initial = "unaware",
  states = {
    unaware = {
      to = { "suspicious" },
      initial = "patrol",
      update = function(self)
        if spots(self) then self:go("suspicious") end
      end,
      states = {
        patrol = {
          to = { "search" },
          tree = neap.bt.load("assets/patrol.tree.json"),
          enter = shine("#fff3b0"),
          update = function(self)
            if self.board.clue then self:go("search") end
          end,
        },
        search = {
          to = { "patrol" },
          tree = neap.bt.load("assets/search.tree.json"),
          enter = function(self)
            shine("#7fd4ff")(self)
            self:on(self.node, "gave_up", function() self:go("patrol") end)
          end,
        },
      },
    },
    suspicious = {
      to = { "chase", "search" },
      enter = shine("#ffa040"),
      update = function(self, dt)
        if not spots(self) then
          self:go("search")
        elseif self.brain.time_in_state >= self.owner.doubt then
          self:go("chase")
        else
          legs.face(self.node, self.board.clue, dt)
        end
      end,
    },
    chase = {
      to = { "search" },
      enter = shine("#ff4a4a"),
      update = function(self, dt)
        local node, board = self.node, self.board
        if not spots(self) then
          self:go("search")
        elseif neap.math.distance(node.x, node.y, board.clue.x, board.clue.y) < self.owner.reach then
          neap.events.emit("caught")
        else
          legs.step(node, board.clue, self.owner.chase_speed, dt)
        end
      end,
    },
  },
})

function Guard:init()
  local board = { round = self.round, stop = 2 }
  self.mood = Mood:start(self, board)
  self:on("noise", function(x, y)
    local place = { x = x, y = y }
    local _, length = plan.way(self.node, place)
    if length <= self.earshot then board.clue = place end
  end)
end

return Guard
