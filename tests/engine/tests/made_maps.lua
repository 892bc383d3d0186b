-- Maps written by the specs. They use assets/tiles.tsx, whose tiles are 16 pixels square.
local made = {}

made.PATH = "assets/made.tmx"
-- CORNERS has red and green above blue and white. Each of the others has one colour, and LAMP shows WALL, then STEP.
made.CORNERS, made.WALL, made.STEP, made.SLOPE, made.LEDGE, made.WATER, made.LAMP, made.COIN = 1, 2, 3, 4, 5, 6, 7, 8

local saves = 0

--- Puts files in assets/, as saving them does.
function made.save_files(files)
  saves = saves + 1
  for name, text in pairs(files) do
    assert(neap.fs.write(("user/%d/%s"):format(saves, name), text))
  end
  assert(neap.fs.mount("user/" .. saves, "assets"))
end

--- The text of a map. `attributes` replace those of a small orthogonal one.
function made.text(body, attributes)
  local all, list = { orientation = "orthogonal", width = 4, height = 4, tilewidth = 16, tileheight = 16 }, {}
  for name, value in pairs(attributes or {}) do
    all[name] = value
  end
  for name, value in pairs(all) do
    table.insert(list, ('%s="%s"'):format(name, value))
  end
  local tileset = body:find("<tileset") and "" or '<tileset firstgid="1" source="tiles.tsx"/>'
  return ("<map %s>\n%s\n%s\n</map>"):format(table.concat(list, " "), tileset, body)
end

function made.save(body, attributes) made.save_files({ ["made.tmx"] = made.text(body, attributes) }) end

--- A tile layer, from rows such as "2,0,2".
function made.layer(name, rows, attributes)
  local columns = select(2, rows[1]:gsub(",", "")) + 1
  local layer = '<layer name="%s" width="%d" height="%d" %s><data encoding="csv">%s</data></layer>'
  return layer:format(name, columns, #rows, attributes or "", table.concat(rows, ","))
end

--- Saves a map and spawns it. Gives the tilemap and its node.
function made.spawn(body, attributes, spec)
  made.save(body, attributes)
  spec = spec or {}
  spec.map = made.PATH
  local node = neap.scene.spawn({ tilemap = spec })
  return node.tilemap, node
end

local NAMES = {
  ["000000"] = "none",
  ["ff0000"] = "red",
  ["00ff00"] = "green",
  ["0000ff"] = "blue",
  ["ffffff"] = "white",
  ["ffff00"] = "yellow",
  ["ff00ff"] = "magenta",
}

--- The colours at some pairs of x and y, with spaces between.
function made.colors(...)
  local points, names = { ... }, {}
  for index = 1, #points, 2 do
    local red, green, blue = neap.test.pixel(points[index], points[index + 1])
    local hex = ("%02x%02x%02x"):format(red * 255 + 0.5, green * 255 + 0.5, blue * 255 + 0.5)
    table.insert(names, NAMES[hex] or hex)
  end
  return table.concat(names, " ")
end

return made
