-- Maps as they were saved. All nodes that show one version of a map share its description, and never change it.

local assets = require("core.assets")
local bit = require("bit")
local native = require("native.maps")

local files = {}

---`Opened` in `bindings/src/api/maps.rs`, and `Map` in `host/maps/src/map.rs`, say what the fields mean.
---@class MapFile
---@field asset integer
---@field path string
---@field version integer
---@field opened userdata
---@field layers SavedLayer[]
---@field by_name table<string, SavedLayer> By name, and by the path through its groups. The lowest has a shared one.
---@field images integer[] Their assets.
---@field has_warned table<string, true>
---@field [string] any

---@class SavedLayer
---@field index integer As the host counts.
---@field key string What finds the same layer in another version.
---@field path string
---@field above? SavedLayer Its group.
---@field origin [number, number] In the map's space.
---@field objects? SavedObject[]
---@field [string] any

---@class SavedObject
---@field key integer|string What finds the same object in another version.
---@field layer SavedLayer
---@field tile? integer
---@field [string] any

files.FLIP_X, files.FLIP_Y, files.FLIP_DIAGONAL, files.TURN_120 = 2 ^ 31, 2 ^ 30, 2 ^ 29, 2 ^ 28

---A cell's tile, if it has one, and its flags.
---@param cell integer
---@return integer? tile, boolean flip_x, boolean flip_y, boolean flip_diagonal, boolean turn_120
function files.unpack_cell(cell)
  local tile = cell % files.TURN_120
  return tile ~= 0 and tile or nil,
    bit.band(cell, files.FLIP_X) ~= 0,
    bit.band(cell, files.FLIP_Y) ~= 0,
    bit.band(cell, files.FLIP_DIAGONAL) ~= 0,
    bit.band(cell, files.TURN_120) ~= 0
end

---Old maps have no ids, and merged ones may have one twice.
---@param counts table<any, integer>
---@param wanted integer|string
---@return integer|string
local function unique(counts, wanted)
  counts[wanted] = (counts[wanted] or 0) + 1
  return counts[wanted] == 1 and wanted or ("%s\0%d"):format(wanted, counts[wanted])
end

---@param file MapFile
local function link(file)
  local layer_keys, object_keys = {}, {}
  file.by_name, file.has_warned = {}, {}
  for position, layer in ipairs(file.layers) do
    local above = layer.group and file.layers[layer.group + 1]
    local origin = above and above.origin or { 0, 0 }
    layer.index, layer.above = position - 1, above
    layer.key = tostring(unique(layer_keys, layer.kind .. (layer.id ~= 0 and layer.id or layer.name)))
    layer.path = above and above.path .. "/" .. layer.name or layer.name
    layer.origin = { origin[1] + layer.offset[1], origin[2] + layer.offset[2] }
    file.has_parallax = file.has_parallax or layer.parallax[1] ~= 1 or layer.parallax[2] ~= 1
    file.by_name[layer.path] = file.by_name[layer.path] or layer
    for _, object in ipairs(layer.objects or {}) do
      object.key, object.layer = unique(object_keys, object.id), layer
      object.tile = object.cell and (files.unpack_cell(object.cell))
    end
  end
  for _, layer in ipairs(file.layers) do
    file.by_name[layer.name] = file.by_name[layer.name] or layer
  end
end

---@type table<integer, MapFile>
local latest = setmetatable({}, { __mode = "v" })

---The current version of a map.
---@param asset integer
---@return MapFile
function files.open(asset)
  local known, version = latest[asset], native.version(asset)
  if known and known.version == version then return known end
  local opened, file, image_paths = native.open(asset) --[[@as any]]
  file.image_paths = image_paths
  file.asset, file.path, file.version, file.opened = asset, assets.by_id[asset].path, version, opened
  link(file)
  latest[asset] = file
  return file
end

---The handle of one of a map's images.
---@param file MapFile
---@param index integer As the host counts.
---@return neap.Asset
function files.image(file, index)
  local id = file.images[index + 1]
  return assets.by_id[id] or assets.load(file.image_paths[index + 1])
end

return files
