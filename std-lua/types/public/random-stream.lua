---@meta _
-- Generated from Neap's source; edits here are lost.

---Random numbers that depend on its seed alone, on any machine and in any version of Neap.
---@class neap.RandomStream
---@field state string Its place in its sequence. Keep it in a saved game, and set it to go on from there.
local RandomStream = {}

---A number that is `low` or more and below `high`; from 0 to 1 if neither is given.
---@param low number?
---@param high number?
---@return number
function RandomStream:number(low, high) end

---A whole number from `low` to `high`, both included.
---@param low integer
---@param high integer
---@return integer
function RandomStream:integer(low, high) end

---True with this probability: never at 0 or less, and always at 1 or more.
---@param probability number
---@return boolean
function RandomStream:chance(probability) end

---A number from a bell curve.
---@param mean number? 0 by default.
---@param deviation neap.NonNegative? 1 by default.
---@return number
function RandomStream:normal(mean, deviation) end

---One item of a list, and its index; nil if the list is empty or all weights are 0.
---@param list table
---@param weights neap.NonNegative[]? One for each item. Equal by default.
---@return any item
---@return integer? index
function RandomStream:pick(list, weights) end

---Puts a list in a random order, and returns it.
---@generic T: table
---@param list T
---@return T
function RandomStream:shuffle(list) end
