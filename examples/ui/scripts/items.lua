-- The kinds of item. Each has an image of its name, and the texts `NAME` and `NAME_about`.

---@class Item
---@field name string
---@field image string
---@field price integer
---@field worn? "hand"|"head"|"charm" Where it can be worn.
---@field stacks? boolean
---@field attack? integer
---@field defence? integer
---@field luck? integer

---@type table<string, table>
local items = {
  cutlass = { price = 120, worn = "hand", attack = 6, defence = 1 },
  harpoon = { price = 90, worn = "hand", attack = 8 },
  anchor = { price = 60, worn = "hand", attack = 4, defence = 3 },
  hat = { price = 45, worn = "head", defence = 2, luck = 2 },
  helmet = { price = 150, worn = "head", defence = 6 },
  compass = { price = 80, worn = "charm", luck = 4 },
  pearl = { price = 300, worn = "charm", luck = 7 },
  lantern = { price = 25 },
  chart = { price = 200 },
  tonic = { price = 15, stacks = true },
  fish = { price = 4, stacks = true },
  coins = { price = 1, stacks = true },
}

for name, item in pairs(items) do
  item.name, item.image = name, ("assets/images/%s.png"):format(name)
end

return items --[[@as table<string, Item>]]
