-- The types of materials in a spec, which are needed before a game has any.

---A shader that comes with the engine.
---@alias neap.StockShader "flash"|"outline"|"dissolve"|"grayscale"|"blur"|"bloom"|"vignette"|"crt"

---A vector or an array is one list of all its numbers. A vector of three or four also takes a colour.
---@alias neap.UniformValue number|boolean|string|number[]

---@class neap.PostEffectSpec
---@field shader? neap.StockShader|string|neap.Asset A stock shader or a WGSL file. Needed, but for in overrides.
---@field uniforms? table<string, neap.UniformValue> By their names in the shader. The others keep their defaults.
---@field textures? table<string, string|neap.Asset> Images or render targets, by their names in the shader.

---@class neap.MaterialSpec: neap.PostEffectSpec
---@field subtree? boolean Also covers the descendants that have no material. True by default beside a `tilemap`.

return true
