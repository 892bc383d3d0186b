-- Handles to assets: one for each, valid for good.

local check = require("core.check")
local data = require("core.data")
local failure = require("core.failure")
local native = require("native.assets")
local scope = require("core.scope")
local strict = require("core.strict")

local assets = {}

---A loaded file. There is one handle for each, and it stays valid for good.
---@class neap.Asset
---@field path string Relative to the game, in its plainest spelling.
---@field kind string Such as "image", "font", "sound", "sheet", "model" or "prefab".
---@field width integer In pixels. Nil unless it is an image.
---@field height integer In pixels. Nil unless it is an image.
---@field image neap.Asset A sheet's image. This and the next two are nil unless it is a sheet.
---@field frames neap.SheetFrame[] A copy.
---@field slices table<string, neap.Slice> A copy.
---@field clips table<string, neap.ClipSpec|neap.ModelClip> A copy of a sheet's tags, or of a model's clips.
---@field vertex_count integer How many a model draws. This and the rest are nil unless it is a model.
---@field triangle_count integer
---@field joint_count integer How many of its bones bend its meshes.
---@field bones string[] The names of its nodes, parents first.
---@field morphs string[] The names of its morph targets.
---@field bounds number[] `{ x, y, z, width, height, depth }`: the model at rest, from its least corner.

---@class neap.ModelClip
---@field index integer Its place in the file, counted from 1.
---@field duration number In seconds.

local ID, KIND, PATH, SHOWN_PATH = 1, 2, 3, 4

---@param name string
---@return fun(asset: table): any
local function of_sheet(name)
  return function(asset)
    return asset[KIND] == "sheet" and data.copy(require("animation.sheets").exported(asset)[name]) or nil
  end
end

---@param name string
---@param otherwise? fun(asset: table): any
---@return fun(asset: table): any
local function of_model(name, otherwise)
  return function(asset)
    if asset[KIND] == "model" then return data.copy(require("models.facts").field(asset[ID], name)) end
    return otherwise and otherwise(asset)
  end
end

local Asset = strict.class("an asset", {}, {
  path = function(asset) return rawget(asset, SHOWN_PATH) or asset[PATH] end,
  kind = function(asset) return asset[KIND] end,
  width = function(asset) return asset[KIND] == "image" and native.image_size(asset[ID]) or nil end,
  height = function(asset) return asset[KIND] == "image" and select(2, native.image_size(asset[ID])) or nil end,
  image = of_sheet("image"),
  frames = of_sheet("frames"),
  slices = of_sheet("slices"),
  clips = of_model("clips", of_sheet("clips")),
  vertex_count = of_model("vertex_count"),
  triangle_count = of_model("triangle_count"),
  joint_count = of_model("joint_count"),
  bones = of_model("bones"),
  morphs = of_model("morphs"),
  bounds = of_model("bounds"),
})

---Takes a count on an asset, or gives one back.
---@param asset table
---@param is_taken boolean
function assets.hold(asset, is_taken) native.hold(asset[ID], is_taken) end

local function release(asset) native.hold(asset[ID], false) end

---Calls `visit(owner, asset)` for each asset that a scope owns.
---@param visit fun(owner: table, asset: neap.Asset)
function assets.each_owned(visit) scope.each_deferred(release, visit) end

---By asset, a clean-up for each `neap.assets.retain`, oldest first, with the line that called it. One ends by itself
---when its top-level statement is edited.
---@type table<neap.Asset, { hold: table, caller: string? }[]>
assets.retained = {}

function Asset.__own(owner, asset)
  native.hold(asset[ID], true)
  scope.defer(owner, release, asset)
end

check.define("neap.Asset", "an asset", function(value) return debug.getmetatable(value) == Asset end)

---@type table<integer, neap.Asset>
assets.by_id = setmetatable({}, { __mode = "v" })
---By every spelling that has been used.
---@type table<string, neap.Asset>
local by_path = setmetatable({}, { __mode = "v" })
---What keeps handles in those two.
---@type table<neap.Asset, true>
local lasting = {} -- luacheck: ignore 241

---@param path string
---@param kind? string
---@return neap.Asset
function assets.load(path, kind)
  local id, found_kind, normal_path = native.load(path, kind)
  local asset = assets.by_id[id]
  if not asset then
    asset = setmetatable({ id, found_kind, normal_path }, Asset)
    assets.by_id[id], lasting[asset] = asset, true
  end
  by_path[path], by_path[normal_path] = asset, asset
  return asset
end

---Lets a handle leave `by_id` once nothing else has it. Games then see `shown_path`, which leads nowhere: by the real
---one they could tell when the collector ran.
---@param asset neap.Asset
---@param shown_path string
function assets.let_be_collected(asset, shown_path)
  lasting[asset] = nil
  rawset(asset, SHOWN_PATH, shown_path)
end

---The path by which the host knows an asset.
---@param source string|neap.Asset
---@return string
function assets.path(source) return type(source) == "string" and source or source[PATH] end

---The handle for a path in its plainest spelling, if one has been made.
---@param path string
---@return neap.Asset?
function assets.find(path) return by_path[path] end

---The handle for a path or a handle.
---@param source string|neap.Asset
---@param kind? string What a file that is not loaded yet must be.
---@return neap.Asset
function assets.handle(source, kind)
  return by_path[source] or type(source) == "string" and assets.load(source, kind) or source --[[@as neap.Asset]]
end

---A field that takes an asset, or a table of them, as a game reads it.
---@param value string|table|nil
---@return table?
function assets.as_read(value)
  if not data.is_plain(value) then return value and assets.handle(value) end
  local handles = {}
  for key, source in
    pairs(value --[[@as table]])
  do
    handles[key] = assets.handle(source)
  end
  return handles
end

---How a game reads a field of this declared type, given what was set.
---@param lua_type string
---@return fun(value: any): any
function assets.reader(lua_type) return lua_type:find("neap.Asset", 1, true) and assets.as_read or data.copy end

---The host's id for a path or a handle, which must be of this kind.
---@param source string|neap.Asset
---@param kind string
---@return integer
function assets.id(source, kind)
  local asset = assets.handle(source, kind)
  if asset[KIND] ~= kind then failure.raise("'%s' must be of the kind %s, not %s", asset[PATH], kind, asset[KIND]) end
  return asset[ID]
end

return assets
