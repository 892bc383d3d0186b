local failure = require("core.failure")
local handles = require("core.assets")
local native = require("native.assets")
local scope = require("core.scope")
local whole = require("loading.whole")

require("models.spec")

---Images, sprite sheets, maps, models, fonts, sounds, shaders and prefab files. Wherever the engine takes an asset, it
---also takes the path, and a part of a node gives the asset back, whichever was set. A sheet's frame is an image with a
---path like "assets/hero.json#3".
---@class neap.assets
local assets = {}

---Loads a file now with all that it needs, unless they are in memory. What is loading in the background is finished.
---@param path string Relative to the game, such as "assets/ship.png".
---@return neap.Asset
function assets.load(path) return (whole.load(path)) end

---Loads files with all that they need in the background. The load ends at the start of a later frame, even if they are
---in memory.
---@param paths string|string[]
---@return neap.Load
function assets.load_async(paths) return (require("loading.files")(paths)) end

local retained = handles.retained

---@param asset neap.Asset
local function let_go(asset) handles.hold(asset, false) end

---Loads an asset, and keeps it and what it needs in memory until `release` has been called as often as this.
---@param source string|neap.Asset
---@return neap.Asset
function assets.retain(source)
  local asset = whole.load(handles.path(source))
  handles.hold(asset, true)
  retained[asset] = retained[asset] or {}
  local hold = scope.defer(scope.ambient --[[@as table]], let_go, asset)
  table.insert(retained[asset], { hold = hold, caller = failure.caller() })
  return asset
end

---Takes back one `retain`. The asset stays while anything else holds it, and its handle stays valid.
---@param source string|neap.Asset
function assets.release(source)
  local path = type(source) == "string" and require("native.fs").normalize(source) or handles.path(source)
  local asset = handles.find(path)
  local holds = retained[asset] or {}
  while holds[1] do
    local hold = table.remove(holds).hold
    if asset and not holds[1] then retained[asset] = nil end
    if scope.is_active(hold) then return (failure.rethrow(scope.finish(hold, "cancelled"))) end
  end
  failure.raise("neap.assets.release: '%s' is not retained", path)
end

---@class neap.AssetInfo
---@field loaded boolean Whether it is in memory.
---@field bytes integer About how much memory it takes.
---@field count integer How many things hold it. Nodes count from the end of the frame.
---@field source? string What serves its file: "game", "user", or the path that was mounted.
---@field needs string[] The paths of the assets that load with it.

---Describes an asset without loading it. Nil if it has never been loaded.
---@param source string|neap.Asset
---@return neap.AssetInfo?
function assets.info(source) return (native.info(handles.path(source))) end

---Makes a render target: an image that a camera draws. A name that is in use gives the same one, at the new size.
---Its path is the name behind "target:".
---@param name string
---@param width neap.Count In pixels.
---@param height neap.Count
---@return neap.Asset
function assets.target(name, width, height)
  return (handles.load(require("native.material").define_target(name, width, height)))
end

---Makes a model from numbers, for a node's `model`. One with a name stays, and its path is the name behind "mesh:".
---One with none is reached only by its handle, and is freed when no node or script has that.
---@param spec neap.MeshSpec
---@return neap.Asset
function assets.mesh(spec)
  require("scene.slots").open_space()
  return (require("models.meshes").define(spec))
end

return assets
