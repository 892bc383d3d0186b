-- What the player carries and wears. It knows nothing of widgets, and outlasts the panel that shows it.

local items = require("items")

---@class Stack
---@field item Item
---@field count integer

---@class Slot
---@field id string
---@field worn? string It takes only what is worn there.
---@field stack neap.Observable A Stack, or nil. One is replaced and never changed, so that its watchers hear of it.

local POCKETS, BASE_STAT = 20, 2
local START = { "cutlass", "hat", "tonic", "pearl", "fish", "harpoon", "chart", "helmet", "tonic", "coins" }
local COUNTS = { tonic = 3, fish = 7, coins = 240 }

---@class Bag
---@field pockets Slot[]
---@field worn Slot[]
local bag = { pockets = {}, worn = {} }

---@param id string
---@param name? string Of the item in it.
---@param worn? string
---@return Slot
local function new_slot(id, name, worn)
  return { id = id, worn = worn, stack = neap.mvc.value(name and { item = items[name], count = COUNTS[name] or 1 }) }
end

for index = 1, POCKETS do
  bag.pockets[index] = new_slot("pocket_" .. index, START[index])
end
bag.worn = { new_slot("head", nil, "head"), new_slot("hand", "anchor", "hand"), new_slot("charm", "compass", "charm") }

---@param stack? Stack
---@param slot Slot
---@return boolean
local function fits(stack, slot) return not stack or not slot.worn or stack.item.worn == slot.worn end

---A move swaps, so each stack must fit where the other was.
---@param from Slot
---@param to Slot
---@return boolean
function bag.can_move(from, to) return from ~= to and fits(from.stack.value, to) and fits(to.stack.value, from) end

---@param from Slot
---@param to Slot
function bag.move(from, to)
  local moved, there = from.stack.value, to.stack.value
  if there and there.item == moved.item and moved.item.stacks then
    moved, there = { item = moved.item, count = moved.count + there.count }, nil
  end
  from.stack.value, to.stack.value = there, moved
end

---Puts the dearest first.
function bag.sort()
  local stacks = {}
  for _, slot in ipairs(bag.pockets) do
    stacks[#stacks + 1] = slot.stack.value
  end
  table.sort(stacks, function(a, b) return a.item.price > b.item.price end)
  for index, slot in ipairs(bag.pockets) do
    slot.stack.value = stacks[index]
  end
end

---The total of a stat, which follows what is worn.
---@param name "attack"|"defence"|"luck"
---@return neap.Observable
function bag.stat(name)
  local function of(stack) return stack and stack.item[name] or 0 end
  return neap.mvc.derive(
    { bag.worn[1].stack, bag.worn[2].stack, bag.worn[3].stack },
    function(head, hand, charm) return BASE_STAT + of(head) + of(hand) + of(charm) end
  )
end

return bag
