---@meta native.material
-- Generated from Neap's source; edits here are lost.

---@class native.material
local native = {}

---The names of the draft's uniforms, and those of its textures.
---@return string[]
---@return string[]
function native.names() end

---Makes or resizes a render target, and gives its path.
---@param name string
---@param width number
---@param height number
---@return string
function native.define_target(name, width, height) end

---Begins a draft, with all of the shader's defaults.
---@param shader integer
function native.begin(shader) end

---Begins with a copy of a node's material or post effect.
---@param node integer
---@param is_effect boolean
function native.copy(node, is_effect) end

---The draft's shader, and whether it covers a subtree.
---@return integer
---@return boolean
function native.modes() end

---Sets what `modes` gives.
---@param shader integer
---@param covers_subtree boolean
function native.set_modes(shader, covers_subtree) end

---How many numbers a uniform of the draft takes, whether it is an array, and whether it is a bool.
---@param name string
---@return integer
---@return boolean
---@return boolean
function native.shape(name) end

---One of the numbers of a uniform of the draft, counted from 1.
---@param name string
---@param index integer
---@return number?
function native.number(name, index) end

---Adds a number for `set_uniform`.
---@param number number
function native.add_number(number) end

---Sets a uniform of the draft to the numbers that were added; with none, to its default.
---@param name string
function native.set_uniform(name) end

---The image of a texture of the draft.
---@param name string
---@return integer?
function native.texture(name) end

---Sets a texture of the draft.
---@param name string
---@param image integer?
function native.set_texture(name, image) end

---Unsets all of the draft's textures, or else all of its uniforms.
---@param textures boolean
function native.clear(textures) end

---Gives the draft to a node.
---@param node integer
---@param is_effect boolean
function native.attach(node, is_effect) end

---Takes a node's material or post effect away.
---@param node integer
---@param is_effect boolean
function native.detach(node, is_effect) end

---Whether an asset is a render target.
---@param asset integer
---@return boolean
function native.is_target(asset) end

return native
