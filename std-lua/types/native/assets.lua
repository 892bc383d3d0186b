---@meta native.assets
-- Generated from Neap's source; edits here are lost.

---@class native.assets
local native = {}

---Loads an asset, of the given kind if there is one, and what it needs. Returns its id, its kind and its
---normalised path.
---@param path string
---@param kind string?
---@return integer
---@return string
---@return string
function native.load(path, kind) end

---Whether `path` names an asset whose file is there.
---@param path string
---@return boolean
function native.can_load(path) end

---The file that an asset's path is in.
---@param path string
---@return string
function native.file_of(path) end

---What is known of the asset at `path`, if it has ever been loaded.
---@param path string
---@return table?
function native.info(path) end

---Begins to load an asset in the background, and returns the number of the request.
---@param path string
---@return integer
function native.request(path) end

---Takes what this frame was told of requests: their numbers, and how far each has come.
---@return integer[]
---@return number[]
function native.take_progress() end

---Stands in for the app in a test: the next frame is told how far the requests have come.
function native.poll() end

---An image's width and height.
---@param image integer
---@return integer
---@return integer
function native.image_size(image) end

---Ends a request.
---@param request integer
function native.close_request(request) end

---Takes a count on an asset, or gives one back.
---@param asset integer
---@param is_taken boolean
function native.hold(asset, is_taken) end

return native
