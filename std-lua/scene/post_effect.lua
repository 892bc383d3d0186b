-- A node's post effect.

---A shader that redraws the view of the nearest camera at or above its node, or else the whole scene. The node's
---`alpha` is its strength. The fields of its `uniforms` and `textures` can be read, set and tweened.
---@class neap.PostEffect: neap.PostEffectSpec
---@field uniforms table<string, any>
---@field textures table<string, string|neap.Asset>

return (require("scene.shading").define("post_effect", "neap.PostEffectSpec"))
