local Autopilot = require("components.autopilot")
local Player = require("components.player")
local Waves = require("components.waves")
local dive = require("scenes.dive")
local sea = require("scenes.sea")
local ship = require("prefabs.ship")

---Leads from one screen to the next. It starts after the managers that listen to it.
---@class Game: neap.Manager
---@field screens neap.Machine
---@field sea neap.Node
local Game = neap.manager("Game", {}, { priority = -1 })

---The autopilot starts just before the boss, where there is most to see.
local DEMO_WAVE = 6

local pressed = neap.input.pressed

---@param is_demo boolean
local function begin_dive(is_demo)
  local waves = Waves({ number = is_demo and DEMO_WAVE or 1 })
  local scene = neap.scene.switch(dive, { parent = Game.sea, components = { waves } })
  neap.scene.spawn(ship, { parent = scene, components = { is_demo and Autopilot or Player } })
  neap.events.emit("dive_began", is_demo)
end

---Shows a panel for as long as a state lasts, and goes to the state that the panel closes with.
---@param state neap.State
---@param name string
local function ask(state, name)
  state:task(function()
    local is_answered, choice = neap.task.await(state:own(neap.ui.open(name)))
    if is_answered then state:go(choice) end
  end)
end

---The autopilot plays for as long as anyone watches.
---@type neap.StateSpec
local demo = {
  initial = "title",
  states = {
    title = { enter = function(self) ask(self, "Title") end },
    attract = {
      update = function(self)
        if pressed("confirm") then self:go("diving") end
        if pressed("leave") then neap.quit() end
      end,
    },
  },
  enter = function(self)
    self:task(function()
      while true do
        begin_dive(true)
        neap.task.wait_event("ship_lost")
        neap.task.wait(2)
      end
    end)
  end,
}

---@type neap.StateSpec
local playing = {
  enter = function(self)
    self:on("ship_lost", function() self:go("over") end)
    self:on("focus", function(is_focused)
      if not is_focused then self:go("paused") end
    end)
  end,
  update = function(self)
    if pressed("pause") then self:go("paused") end
  end,
}

local function set_paused(is_paused)
  Game.sea.paused = is_paused
  neap.events.emit("pause_changed", is_paused)
end

---@type neap.StateSpec
local paused = {
  enter = function(self)
    set_paused(true)
    ask(self, "Pause")
  end,
  exit = function() set_paused(false) end,
}

---@type neap.StateSpec
local over = {
  -- The player may still be hammering the fire button, which also presses a menu's buttons.
  enter = function(self)
    self:after(1, function() ask(self, "GameOver") end)
  end,
}

local Screens = neap.fsm.define("Screens", {
  initial = "demo",
  states = {
    demo = demo,
    -- Moving among the states inside does not enter this one again, so a pause keeps the dive.
    diving = {
      initial = "playing",
      states = { playing = playing, paused = paused, over = over },
      enter = function() begin_dive(false) end,
    },
  },
})

function Game:init()
  self.sea = neap.scene.load(sea)
  self.screens = Screens:start(self, {}, { initial = neap.args[1] == "--attract" and "attract" or "title" })
end

return Game
