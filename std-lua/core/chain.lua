-- A set that keeps its items in the order in which they came. Adding and removing take constant time.

local chain = {}

---@class Chain
---@field oldest any False while it is empty.
---@field newest any
---@field count integer
---@field older table<any, any> Each item's neighbour, or false.
---@field newer table<any, any>

---@return Chain
function chain.new() return { oldest = false, newest = false, count = 0, older = {}, newer = {} } end

---@param items Chain
---@param item any
---@return boolean
function chain.has(items, item) return items.older[item] ~= nil end

---Adds an item that is not there yet.
---@param items Chain
---@param item any
function chain.add(items, item)
  local last = items.newest
  items.older[item], items.newer[item], items.newest, items.count = last, false, item, items.count + 1
  if last then
    items.newer[last] = item
  else
    items.oldest = item
  end
end

---Removes an item that is there.
---@param items Chain
---@param item any
function chain.remove(items, item)
  local older, newer = items.older[item], items.newer[item]
  items.older[item], items.newer[item], items.count = nil, nil, items.count - 1
  if older then
    items.newer[older] = newer
  else
    items.oldest = newer
  end
  if newer then
    items.older[newer] = older
  else
    items.newest = older
  end
end

---A new list of the items, oldest first.
---@param items Chain
---@return any[]
function chain.list(items)
  local list, item = {}, items.oldest
  for index = 1, items.count do
    list[index], item = item, items.newer[item]
  end
  return list
end

return chain
