local Health = require("components.health")
local arena = require("arena")
local patterns = require("patterns")
local tables = require("tables")

local POST_Y = 205

---@type neap.StateSpec
local arriving = {
  to = { "fighting" },
  enter = function(self)
    neap.events.emit("guardian_arrived", tables.guardians:get(self.owner.id))
    self:tween(self.node, 2.5, { y = POST_Y }, { ease = "in_out_sine" })
    self:after(2.6, function() self:go("fighting") end)
  end,
}

---The pattern, the roaming and the time limit belong to the state, so they all stop when it exits.
---@type neap.StateSpec
local fighting = {
  to = { "reeling", "dying" },
  enter = function(self)
    local node, guardian = self.node, self.owner --[[@as Guardian]]
    local phase, health = guardian:phase(), node:get(Health)
    health.max, health.left, node.area.enabled = phase.health, phase.health, true
    neap.events.emit("phase_began", phase)

    local function finish(is_won)
      neap.events.emit("phase_ended", node, is_won)
      self:go(guardian.number < #guardian:phases() and "reeling" or "dying")
    end
    self:on(node, "depleted", function() finish(true) end)
    self:after(phase.seconds, function() finish(false) end)
    self:task(patterns.play, node, guardian.id, phase.pattern)
    self:task(function()
      for move = 1, math.huge do
        local x = arena.MIDDLE + phase.roam * math.sin(move * 2.4)
        neap.task.await(self:tween(node, 3, { x = x }, { ease = "in_out_sine" }))
      end
    end)
  end,
  exit = function(self, to)
    if to then self.node.area.enabled = false end
  end,
}

---@type neap.StateSpec
local reeling = {
  to = { "fighting" },
  enter = function(self)
    self
      :tween()
      :append(self.node, 0.4, { y = POST_Y - 50 }, { ease = "out_cubic" })
      :append(self.node, 1.5, { x = arena.MIDDLE, y = POST_Y }, { ease = "in_out_sine" })
      :call(function()
        self.owner.number = self.owner.number + 1
        self:go("fighting")
      end)
  end,
}

---@type neap.StateSpec
local dying = {
  to = {},
  enter = function(self)
    local node, color = self.node, tables.guardians:get(self.owner.id).color
    self:tween(node.material.uniforms, 2, { flash = 0.9 }, { ease = "in_cubic" })
    self:tween(node, 0.05, { x = 6 }, { relative = true, loops = math.huge, yoyo = true })
    self:every(0.14, function()
      local x, y = node.x + math.random(-110, 110), node.y + math.random(-80, 80)
      neap.events.emit("guardian_cracked", x, y, color)
    end)
    self:after(2, function()
      neap.events.emit("guardian_beaten", node.x, node.y, color)
      node:destroy()
    end)
  end,
}

local Fight = neap.fsm.define("Guardian", {
  initial = "arriving",
  states = { arriving = arriving, fighting = fighting, reeling = reeling, dying = dying },
})

---The great creature at the end of a stage. It fights through its rows of phases.csv.
---@class Guardian: neap.Component
---@field id string A key of guardians.csv.
---@field number integer Of its phase.
---@field fight neap.Machine
local Guardian = neap.component("Guardian", { id = "medusa", number = 1 })

function Guardian:init() self.fight = Fight:start(self) end

---@return table[]
function Guardian:phases() return tables.phases:where("guardian", self.id) end

---@return table
function Guardian:phase()
  local phases = self:phases()
  return phases[math.min(self.number, #phases)]
end

return Guardian
