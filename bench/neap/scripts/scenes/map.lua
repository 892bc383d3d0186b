-- A square map, `count` tiles a side, over whose middle the camera circles. It has a floor with animated tiles, and
-- walls that collide.

local field = require("field")

local TILE, RADIUS = 16, 100
local FLOOR, RIPPLE, WALL = 1, 2, 3

local MAP = [[<map orientation="orthogonal" width="SIDE" height="SIDE" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="specks" tilerendersize="grid">
 <tile id="0"><image source="../IMAGE"/></tile>
 <tile id="1"><image source="../IMAGE"/>
  <animation><frame tileid="0" duration="90"/><frame tileid="2" duration="90"/></animation>
 </tile>
 <tile id="2"><image source="../IMAGE"/></tile>
</tileset>
<layer name="floor" width="SIDE" height="SIDE"><data encoding="csv">FLOOR</data></layer>
<layer name="walls" width="SIDE" height="SIDE"><data encoding="csv">WALLS</data></layer>
</map>]]

return function(count)
  local floor, walls = {}, {}
  for index = 0, count * count - 1 do
    local column, row = index % count, math.floor(index / count)
    floor[index + 1] = (column + row) % 5 == 0 and RIPPLE or FLOOR
    walls[index + 1] = row % 10 == 0 and column % 10 < 7 and WALL or 0
  end
  local words =
    { SIDE = count, IMAGE = field.IMAGE, FLOOR = table.concat(floor, ","), WALLS = table.concat(walls, ",") }
  assert(neap.fs.write("user/bench.tmx", (MAP:gsub("%u+", words))))
  neap.scene.spawn({ tilemap = { map = "user/bench.tmx", solid = { "walls" } } })
  local eye = neap.scene.spawn({ camera = {} })
  return {
    update = function()
      eye.x = count * TILE / 2 + RADIUS * math.cos(neap.time.now)
      eye.y = count * TILE / 2 + RADIUS * math.sin(neap.time.now)
    end,
    work = function() return eye.x + eye.y end,
  }
end
