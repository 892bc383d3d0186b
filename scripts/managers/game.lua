local Autopilot = require("components.autopilot")
local Player = require("components.player")
local Waves = require("components.waves")
local dive = require("scenes.dive")
local sea = require("scenes.sea")
local ship = require("prefabs.ship")

---Leads from one screen to the next. It starts after the managers that listen to it.
---@class Game: neap.Manager
---@field screen "title"|"attract"|"playing"|"paused"|"over"
---@field sea neap.Node
local Game = neap.manager("Game", { screen = "title" }, { priority = -1 })

---The autopilot starts just before the boss, where there is most to see.
local DEMO_WAVE = 5

function Game:init()
  self.sea = neap.scene.load(sea)
  self.screen = neap.args[1] == "--attract" and "attract" or "title"
  self:begin_dive()
  self:on("ship_lost", function()
    if self.screen == "playing" then
      self.screen = "over"
    else
      self:begin_dive()
    end
  end)
  self:on("focus", function(is_focused)
    if not is_focused and self.screen == "playing" then self:show("paused") end
  end)
end

function Game:begin_dive()
  local is_demo = self.screen ~= "playing"
  local waves = Waves({ number = is_demo and DEMO_WAVE or 1 })
  local scene = neap.scene.switch(dive, { parent = self.sea, components = { waves } })
  neap.scene.spawn(ship, { parent = scene, components = { is_demo and Autopilot or Player } })
  neap.events.emit("dive_began", is_demo)
end

function Game:show(screen)
  self.screen, self.sea.paused = screen, screen == "paused"
end

function Game:update()
  local pressed, screen = neap.input.pressed, self.screen
  if screen == "playing" then
    if pressed("pause") then self:show("paused") end
  elseif screen == "paused" and (pressed("pause") or pressed("confirm")) then
    self:show("playing")
  elseif pressed("confirm") then
    self:show("playing")
    self:begin_dive()
  elseif pressed("leave") and (screen == "title" or screen == "attract") then
    neap.quit()
  elseif pressed("leave") then
    self:show("title")
    self:begin_dive()
  end
end

return Game
