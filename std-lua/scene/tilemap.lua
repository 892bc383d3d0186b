-- A node's map, as a game sees it.

local assets = require("core.assets")
local check = require("core.check")
local data = require("core.data")
local declared = require("declared")
local failure = require("core.failure")
local files = require("maps.files")
local grids = require("maps.grid")
local levels = require("maps.level")
local native = require("native.maps")
local objects = require("maps.objects")
local parts = require("scene.parts")
local pen = require("scene.pen")
local scene = require("native.scene")
local slots = require("scene.slots")
local spawn = require("scene.spawn")
local strict = require("core.strict")

---A node's Tiled map. Columns and rows count from 0, as in Tiled. A layer is named by its name, or by the path through
---its groups, such as "house/roof". Fields that are tables are read as copies.
---@class neap.Tilemap: neap.TilemapSpec
---@field orientation "orthogonal"|"isometric"|"staggered"|"hexagonal" This and the fields below are read-only.
---@field columns integer Of an infinite map, as many as held tiles when it was saved.
---@field rows integer
---@field first_column integer 0, unless the map is infinite.
---@field first_row integer
---@field tile_width integer Of a cell, in pixels.
---@field tile_height integer
---@field bounds neap.Rect The box around those cells, in the node's space.
---@field background string? The map's background colour, which is not drawn.
---@field class string
---@field properties table<string, any> The map's custom properties.
---@field package [integer] any
local Tilemap = {}

---@class neap.TileFlips
---@field flip_x? boolean
---@field flip_y? boolean
---@field flip_diagonal? boolean Swaps x and y before the other two. On a hexagonal map it turns by 60 degrees.
---@field turn_120? boolean Only on a hexagonal map.

---A copy of what a map's tilesets say of one tile.
---@class neap.TileInfo
---@field tile integer Its number in the map.
---@field tileset string
---@field id integer Its id in that tileset.
---@field class string
---@field properties table<string, any>
---@field has_shapes boolean Whether it has collision shapes.

---A copy of what a map says of one layer.
---@class neap.LayerInfo
---@field name string
---@field path string With the names of its groups.
---@field kind "tiles"|"objects"|"image"|"group"
---@field class string
---@field properties table<string, any>
---@field node neap.Node

local NODE, LEVEL = 1, 2

---@param view table
---@return Level
local function level_of(view)
  parts.slot_of(view, "tilemap")
  return view[LEVEL]
end

---@param level Level
---@param name string
---@param kind? string
---@return LiveLayer
local function layer_of(level, name, kind)
  local saved = levels.saved_layer(level.file, name)
  local layer = level.layers[saved.key]
  if kind and saved.kind ~= kind then failure.raise("'%s' is not a layer of %s", name, kind) end
  if not (layer and layer.node[0]) then failure.raise("the layer '%s' has been destroyed", name) end
  return layer
end

---The node of a layer. Its children are drawn with it, above the layers below.
---@param name string
---@return neap.Node
function Tilemap:layer(name) return layer_of(level_of(self), name).node end

---A new list of the layers: the lowest first, and each group before what is in it.
---@return neap.LayerInfo[]
function Tilemap:layers()
  local list = {}
  for _, layer in ipairs(level_of(self).layer_list) do
    local saved = layer.saved
    local info = { name = saved.name, path = saved.path, kind = saved.kind, class = saved.class, node = layer.node }
    info.properties = data.copy(saved.properties)
    list[#list + 1] = layer.node.alive and info or nil
  end
  return list
end

---The tile in a cell and how it is flipped; nil if the cell is empty or outside the map.
---@param layer string
---@param column integer
---@param row integer
---@return integer? tile
---@return boolean flip_x
---@return boolean flip_y
---@return boolean flip_diagonal
---@return boolean turn_120
function Tilemap:tile(layer, column, row)
  local cell = native.cell(layer_of(level_of(self), layer, "tiles").node[0], column, row)
  return files.unpack_cell(cell)
end

---Puts a tile in a cell, or empties it. Colliders and grids follow.
---@param layer string
---@param column integer
---@param row integer
---@param tile neap.Count?
---@param flips? neap.TileFlips
function Tilemap:set_tile(layer, column, row, tile, flips)
  local level = level_of(self)
  local live, last, flags = layer_of(level, layer, "tiles"), level.file.last_cell, 0
  if not level.file.is_infinite and (column < 0 or row < 0 or column > last[1] or row > last[2]) then
    failure.raise("the cell %d, %d is outside the map, which ends at %d, %d", column, row, last[1], last[2])
  end
  if flips then
    flags = (flips.flip_x and files.FLIP_X or 0) + (flips.flip_y and files.FLIP_Y or 0)
    flags = flags + (flips.flip_diagonal and files.FLIP_DIAGONAL or 0) + (flips.turn_120 and files.TURN_120 or 0)
  end
  if native.set_cell(live.node[0], column, row, tile or 0, flags) then levels.note_edit(level, live) end
end

---The number of a tile: the one with `id` in the tileset `name` or, with no id, the first of the class `name`.
---Numbers change when an earlier tileset grows, so a script should look them up. Nil if there is none.
---@param name string
---@param id? integer
---@return integer?
function Tilemap:find_tile(name, id)
  if id and (id < 0 or id >= files.TURN_120) then return nil end
  return (native.find_tile(level_of(self).file.opened, name, id))
end

---What the tilesets say of a tile; nil if they have no such tile.
---@param tile integer?
---@return neap.TileInfo?
function Tilemap:tile_info(tile)
  local opened = level_of(self).file.opened
  return tile and tile > 0 and tile < files.TURN_120 and native.tile_info(opened, tile) or nil
end

---@param level Level
---@param layer? string
---@return integer slot
local function space_of(level, layer) return (layer and layer_of(level, layer) or level).node[0] end

---The cell at a point of the world. It may be outside the map.
---@param x number
---@param y number
---@param layer? string For a layer that has an offset or parallax.
---@return integer column
---@return integer row
function Tilemap:to_cell(x, y, layer)
  local level = level_of(self)
  local column, row = native.cell_at(level.file.asset, scene.to_local(space_of(level, layer), x, y))
  return column, row
end

---Where in the world the middle of a cell is.
---@param column integer
---@param row integer
---@param layer? string For a layer that has an offset or parallax.
---@return number x
---@return number y
function Tilemap:to_world(column, row, layer)
  local level = level_of(self)
  local x, y = scene.to_world(space_of(level, layer), native.cell_center(level.file.asset, column, row))
  return x, y
end

---A new list of the objects, or of those of one class, in draw order.
---@param class? string
---@return neap.MapObject[]
function Tilemap:objects(class)
  local list = {}
  for _, live in ipairs(level_of(self).object_list) do
    if not class or live.saved.class == class then table.insert(list, objects.describe(live.saved, live.node)) end
  end
  return list
end

---The first object with a name, or the one with an id, as a property that refers to it holds. Nil if there is none.
---@param which string|integer
---@return neap.MapObject?
function Tilemap:object(which)
  local level = level_of(self)
  local found = type(which) == "number" and which ~= 0 and level.objects[which]
  for _, live in ipairs(type(which) == "string" and level.object_list or {}) do
    found = found or live.saved.name == which and live
  end
  return found and objects.describe(found.saved, found.node) or nil
end

---A grid for path-finding whose costs follow the tiles of one layer, or the dearest of several. By default a tile is
---a wall, unless it has a `cost` property.
---@param layers string|string[]
---@param options? neap.MapGridOptions
---@return neap.Grid
function Tilemap:grid(layers, options)
  local level, names = level_of(self), type(layers) == "string" and { layers } or data.copy(layers) --[[@as string[] ]]
  if not names[1] then failure.raise("Tilemap:grid: 'layers' must name a layer") end
  if #names > 255 then failure.raise("Tilemap:grid: 'layers' can name at most 255 layers, not %d", #names) end
  for _, name in ipairs(names) do
    layer_of(level, name, "tiles")
  end
  return (grids.of_map(level, names, options or {}))
end

local getters, setters = {}, {}

for _, name in ipairs({ "orientation", "bounds", "background", "class", "properties" }) do
  getters[name] = function(view) return (data.copy(level_of(view).file[name])) end
end
for axis, names in ipairs({ { "columns", "first_column", "tile_width" }, { "rows", "first_row", "tile_height" } }) do
  getters[names[1]] = function(view) return level_of(view).file.last_cell[axis] - view[names[2]] + 1 end
  getters[names[2]] = function(view) return level_of(view).file.first_cell[axis] end
  getters[names[3]] = function(view) return level_of(view).file.cell_size[axis] end
end

local class = strict.class("a tilemap", Tilemap, getters, setters)
check.define("neap.Tilemap", "a tilemap", function(value) return debug.getmetatable(value) == class end)

local DEFAULTS =
  { prefabs = {}, solid = {}, fonts = {}, collisions = true, parallax = true, markers = false, filter = pen.FILTER }

local tilemap = {}

---@param slot integer
---@return neap.Tilemap?
function tilemap.get(slot) return slots.extras[slot] and slots.extras[slot].tilemap end

---Gives a node a map, or revises the one that it has, and leaves the `init` hooks of its objects waiting.
---@param slot integer
---@param given neap.TilemapSpec
function tilemap.build(slot, given)
  local spec, view = data.copy(data.merge(DEFAULTS, given)), tilemap.get(slot)
  local file = files.open(assets.id(spec.map or failure.raise("a tilemap needs a 'map'"), "map"))
  levels.check_spec(file, spec)
  for _, font in pairs(spec.fonts) do
    assets.id(font, "font")
  end
  if slots.dying[slot] then return end
  local old = view and view[LEVEL]
  if old and old.file.asset == file.asset then return failure.rethrow(levels.revise(old, file, spec)) end
  local level = levels.new(slots.handles[slot] --[[@as neap.Node]])
  local first = old and levels.remove(old)
  if not level.ending then return failure.rethrow(first) end
  view = view or setmetatable({ level.node, level }, class)
  view[LEVEL], slots.extras_of(slot).tilemap = level, view
  local problem = levels.revise(level, file, spec)
  if problem then
    slots.extras[slot].tilemap = nil
    problem = levels.remove(level, problem)
  end
  failure.rethrow(failure.first(first, problem))
end

---@param slot integer
---@param spec neap.TilemapSpec|false|nil
function tilemap.set(slot, spec)
  local view, base = tilemap.get(slot), spawn.mark()
  if spec then
    failure.rethrow(spawn.start(failure.attempt(nil, nil, tilemap.build, slot, spec), base, 0))
  elseif view then
    slots.extras[slot].tilemap = nil
    failure.rethrow(levels.remove(view[LEVEL]))
  end
end

local checkers = check.fields("Node.tilemap", "neap.TilemapSpec")
for name, lua_type in pairs(declared.type("neap.TilemapSpec")) do
  local read = assets.reader(lua_type)
  getters[name] = function(view) return (read(level_of(view).spec[name])) end
  setters[name] = function(view, value)
    local spec = data.merge(level_of(view).spec, {})
    checkers[name](value)
    spec[name] = value
    tilemap.set(view[NODE][0], spec)
  end
end

return tilemap
