-- A node's material.

---The shader that a node is drawn with. The fields of its `uniforms` and `textures` can be read, set and tweened.
---@class neap.Material: neap.MaterialSpec
---@field uniforms table<string, any>
---@field textures table<string, string|neap.Asset>

return (require("scene.shading").define("material", "neap.MaterialSpec"))
