-- A node's post effect.

---A shader that redraws the view of the nearest camera at or above its node, or else the whole scene. The node's
---`alpha` is its strength. The fields of its `uniforms` and `textures` can be read, set and tweened.
---@class neap.PostEffect: neap.PostEffectSpec
---@field uniforms any Has a field for each uniform of the shader.
---@field textures any Has a field for each texture of the shader.

return (require("scene.shading").define("post_effect", "neap.PostEffectSpec"))
