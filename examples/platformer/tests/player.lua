-- Hands on the keyboard. Places are counted in the map's tiles, as Tiled's status bar shows them.
local player = {}

local TILE = 16

function player.hero() return neap.scene.find("Hero") end

function player.place() return player.hero().x / TILE, player.hero().y / TILE end

function player.put(column, row)
  player.hero().body:teleport(column * TILE, row * TILE)
  neap.test.step(2)
end

-- The node that the map spawned for the object of a class that is nearest to a column.
function player.thing(class, column)
  local objects = neap.scene.current().tilemap:objects(class)
  table.sort(objects, function(a, b) return math.abs(a.x - column * TILE) < math.abs(b.x - column * TILE) end)
  return objects[1].node
end

function player.wait_until(is_done)
  for _ = 1, 900 do
    if is_done() then return end
    neap.test.step()
  end
  error(("stuck at %.1f, %.1f"):format(player.place()), 2)
end

function player.hold(control, frames)
  neap.test.press(control)
  neap.test.step(frames)
  neap.test.release(control)
  neap.test.step()
end

function player.land()
  player.wait_until(function() return player.hero().body.on_floor end)
end

function player.run_to(column)
  neap.test.press("key:right")
  player.wait_until(function() return player.place() >= column end)
  neap.test.release("key:right")
end

-- A full jump that steers to a column, and lands.
function player.jump_to(column)
  neap.test.press("key:space")
  neap.test.step()
  player.run_to(column)
  player.land()
  neap.test.release("key:space")
  neap.test.step()
end

return player
