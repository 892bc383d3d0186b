-- A shop: B buys a potion and S sells one. The rules, the data and the labels do not know each other.
local PRICE = 3

local shop = neap.mvc.facade("Shop")
local purse = shop:model("purse", { gold = 10, potions = 0 })

local function needs(field, amount)
  return function()
    if purse[field] < amount then shop:notify("refused", field) end
    return purse[field] >= amount
  end
end

local function trades(gold, potions)
  return function()
    purse.gold, purse.potions = purse.gold + gold, purse.potions + potions
  end
end

shop:command("buy", { needs("gold", PRICE), trades(-PRICE, 1) })
shop:command("sell", { needs("potions", 1), trades(PRICE - 1, -1) })

local function label(y, text) return neap.scene.spawn({ x = 400, y = y, text = { text = text, size = 28 } }) end

local Counter = neap.manager("Counter")

function Counter:init()
  label(200, "B buys a potion, and S sells one")
  local stock, complaint = label(280, ""), label(360, "")

  local inputs = { neap.mvc.field(purse, "gold"), neap.mvc.field(purse, "potions") }
  local summary = neap.mvc.derive(inputs, function(...) return ("%d gold, %d potions"):format(...) end)
  summary:watch(self, function(text) stock.text.text = text end)

  shop:view(self, {
    refused = function(field) complaint.text.text = "Not enough " .. field end,
    ["purse.gold"] = function() complaint.text.text = "" end,
  })
end

function Counter:update()
  if neap.input.pressed("key:b") then shop:notify("buy") end
  if neap.input.pressed("key:s") then shop:notify("sell") end
end
