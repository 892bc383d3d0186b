---@meta _
-- Generated from Neap's source; edits here are lost.

---The cheapest way across a grid, and line of sight. `node.tilemap:grid` makes a grid from a map's layers.
---@class neap.pathfinding
neap.pathfinding = {}

---A grid of squares. Its columns and rows count from 0.
---@param columns neap.Count
---@param rows neap.Count
---@param cost neap.Cost? Of every cell, until it is given another. 1 by default.
---@return neap.Grid
function neap.pathfinding.grid(columns, rows, cost) end
