---@meta _
-- Generated from Neap's source; edits here are lost.

---A node's model. Fields that are tables are read as copies, but for `animation` and `morphs`: set the whole field to
---change one. Setting `source` takes the `shape` away, and the other way round.
---@class neap.Model: neap.ModelSpec
---@field animation neap.ModelAnimation Always there. Set a spec to replace all its fields.
---@field morphs table<string, number> Each weight can be read, set and tweened. Nil gives it back to the clips.
local Model = {}

---Where one of the model's bones is in the world, as the model stands now.
---@param name string
---@return number x
---@return number y
---@return number z
function Model:bone_position(name) end
