---@meta native.paths
-- Generated from Neap's source; edits here are lost.

---@class native.paths
local native = {}

---A grid over `{ column, row, columns, rows }`, with the neighbours of a map and the costs that were set on an
---`older` grid, if those are given.
---@param area table
---@param cost number
---@param map userdata?
---@param layer_count integer
---@param older userdata?
---@return userdata
function native.new(area, cost, map, layer_count, older) end

---What it costs to enter a cell.
---@param terrain userdata
---@param column number
---@param row number
---@return number
function native.cost(terrain, column, row) end

---Gives a cell a cost of its own, or takes that away.
---@param terrain userdata
---@param column integer
---@param row integer
---@param cost number?
function native.set_cost(terrain, column, row, cost) end

---The tiles of these nodes' layers whose costs the grid does not know.
---@param terrain userdata
---@param nodes integer[]
---@return integer[]
function native.new_tiles(terrain, nodes) end

---Takes on these nodes' layers, and the costs of `tiles`.
---@param terrain userdata
---@param nodes integer[]
---@param tiles integer[]
---@param costs number[]
function native.follow(terrain, nodes, tiles, costs) end

---The columns and rows of the cheapest way between `{ column, row, column, row }`, and its cost; or why not.
---@param terrain userdata
---@param ends table
---@param search table
---@return integer[]?
---@return number
---@return string?
function native.find(terrain, ends, search) end

---Whether no wall lies between two cells.
---@param terrain userdata
---@param a number
---@param b number
---@param c number
---@param d number
---@return boolean
function native.line_of_sight(terrain, a, b, c, d) end

return native
