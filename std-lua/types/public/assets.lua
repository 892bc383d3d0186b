---@meta _
-- Generated from Neap's source; edits here are lost.

---@class neap.AssetInfo
---@field loaded boolean Whether it is in memory.
---@field bytes integer About how much memory it takes.
---@field count integer How many things hold it. Nodes count from the end of the frame.
---@field source string? What serves its file: "game", "user", or the path that was mounted.
---@field needs string[] The paths of the assets that load with it.

---The lists of numbers are flat: x, y and z of the first vertex, then of the second.
---@class neap.MeshSpec
---@field name string? A name that is in use gives the same asset, with the new triangles.
---@field positions number[] Three for each vertex, in metres.
---@field indices integer[]? Three vertices for each triangle, counted from 1, anticlockwise. In order by default.
---@field normals number[]? Three for each vertex.
---@field smooth boolean? True works out normals that round the edges off. With neither, faces are flat.
---@field uvs number[]? Two for each vertex, from the top left of an image.
---@field colors number[]? Red, green, blue and alpha for each vertex, from 0 to 1.

---Images, sprite sheets, maps, models, fonts, sounds, shaders and prefab files. Wherever the engine takes an asset, it
---also takes the path, and a part of a node gives the asset back, whichever was set. A sheet's frame is an image with a
---path like "assets/hero.json#3".
---@class neap.assets
neap.assets = {}

---Loads a file now with all that it needs, unless they are in memory. What is loading in the background is finished.
---@param path string Relative to the game, such as "assets/ship.png".
---@return neap.Asset
function neap.assets.load(path) end

---Loads files with all that they need in the background. The load ends at the start of a later frame, even if they are
---in memory.
---@param paths string|string[]
---@return neap.Load
function neap.assets.load_async(paths) end

---Loads an asset, and keeps it and what it needs in memory until `release` has been called as often as this.
---@param source string|neap.Asset
---@return neap.Asset
function neap.assets.retain(source) end

---Takes back one `retain`. The asset stays while anything else holds it, and its handle stays valid.
---@param source string|neap.Asset
function neap.assets.release(source) end

---Describes an asset without loading it. Nil if it has never been loaded.
---@param source string|neap.Asset
---@return neap.AssetInfo?
function neap.assets.info(source) end

---Makes a render target: an image that a camera draws. A name that is in use gives the same one, at the new size.
---Its path is the name behind "target:".
---@param name string
---@param width neap.Count In pixels.
---@param height neap.Count
---@return neap.Asset
function neap.assets.target(name, width, height) end

---Makes a model from numbers, for a node's `model`. One with a name stays, and its path is the name behind "mesh:".
---One with none is reached only by its handle, and is freed when no node or script has that.
---@param spec neap.MeshSpec
---@return neap.Asset
function neap.assets.mesh(spec) end
