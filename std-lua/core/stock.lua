-- Tables made in batches, for objects that a pass walks in the order of their creation.
--
-- Made one at a time they would lie scattered among the garbage of the calls that made them, and a
-- pass over 100,000 would spend most of its time waiting for memory.

local new_table = require("table.new")

local stock = {}

local LARGEST_BATCH = 1024

---@alias Stock { spare: (table|false)[], taken: integer, batch: integer }

---@return Stock
function stock.new() return { spare = {}, taken = 0, batch = 0 } end

---An empty table with room for so many items and keys.
---@param from Stock
---@param item_count integer
---@param key_count integer
---@param live_count integer How many such tables are in use. A batch is a small part of that, so little is wasted.
---@return table
function stock.take(from, item_count, key_count, live_count)
  local spare, index = from.spare, from.taken + 1
  if index > from.batch then
    index, from.batch = 1, math.min(LARGEST_BATCH, math.floor(live_count / 8) + 1)
    for position = 1, from.batch do
      spare[position] = new_table(item_count, key_count)
    end
  end
  local result = spare[index] --[[@as table]]
  from.taken, spare[index] = index, false
  return result
end

return stock
