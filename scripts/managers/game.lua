local ask = require("screens.ask")
local attract = require("screens.attract")
local diving = require("screens.diving")
local launch = require("launch")
local sea = require("scenes.sea")
local tables = require("tables")

---Leads from one screen to the next. It starts after the managers that listen to it.
---@class Game: neap.Manager
---@field screens neap.Machine
---@field sea neap.Node
local Game = neap.manager("Game", {}, { priority = -1 })

---@type neap.StateSpec
local title = {
  enter = function(self)
    -- The command line's place holds only until here, so that a dive from the title is a whole one.
    self.board.start = nil
    neap.scene.switch(tables.stages.rows[1].scenery, { parent = self.board.sea })
    neap.events.emit("menus_began")
    ask(self, "Title")
  end,
}

local Screens = neap.fsm.define("Screens", {
  initial = "title",
  states = { title = title, attract = attract, diving = diving },
})

function Game:init()
  local screen, start = launch.read()
  self.sea = neap.scene.load(sea)
  self.screens = Screens:start(self, { sea = self.sea, start = start }, { initial = screen })
end

return Game
