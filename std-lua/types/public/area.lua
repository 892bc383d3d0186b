---@meta _
-- Generated from Neap's source; edits here are lost.

---A node's hit area. Fields that are tables are read as copies: set the whole field to change one.
---@class neap.Area: neap.AreaSpec
local Area = {}

---The nodes whose areas overlap this one now, oldest first.
---@param mask neap.Layers? All layers by default.
---@param into table? A list to fill and return, so that the call makes no garbage.
---@return neap.Node[]
function Area:overlapping(mask, into) end

---The oldest node whose area overlaps this one now; nil if there is none.
---@param mask neap.Layers? All layers by default.
---@return neap.Node?
function Area:first_overlapping(mask) end
