---Puts the hero at the map's start, and has the camera follow it.
---@class Homeward.Level: neap.Component
local Level = neap.component("Level")

function Level:init()
  local map = self.node.tilemap
  local start = assert(map:object("start"), "the map has no object named 'start'")
  local place = { parent = map:layer("things"), x = start.x, y = start.y }
  local camera = assert(self.node:child("camera")).camera
  camera.follow, camera.bounds = neap.scene.spawn("assets/prefabs/hero.prefab.toml", place), map.bounds
  self:on(self.node, "map_reloaded", function() camera.bounds = map.bounds end)
  neap.events.emit("level_began", self.node)
end

return Level
