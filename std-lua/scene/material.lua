-- A node's material.

---The shader that a node is drawn with. The fields of its `uniforms` and `textures` can be read, set and tweened.
---@class neap.Material: neap.MaterialSpec
---@field uniforms any Has a field for each uniform of the shader.
---@field textures any Has a field for each texture of the shader.

return (require("scene.shading").define("material", "neap.MaterialSpec"))
