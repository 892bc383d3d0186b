local as_each_player = require("player")
local bag = require("bag")

local function held(slot)
  local stack = slot.stack.value
  return stack and stack.count .. " " .. stack.item.name
end

as_each_player("inventory", function(player)
  it("moves an item to an empty slot, and swaps two", function()
    player.carry("pocket_1", "pocket_19")
    assert.are.same({ nil, "1 cutlass" }, { held(bag.pockets[1]), held(bag.pockets[19]) })
    player.carry("pocket_19", "pocket_2")
    assert.are.same({ "1 cutlass", "1 hat" }, { held(bag.pockets[2]), held(bag.pockets[19]) })
  end)

  it("stacks two of a kind", function()
    player.carry("pocket_3", "pocket_9")
    assert.are.same({ nil, "6 tonic" }, { held(bag.pockets[3]), held(bag.pockets[9]) })
  end)

  it("wears an item, and the stats follow", function()
    assert.are.equal(6, player.find("attack").text)
    player.carry("pocket_6", "hand")
    assert.are.same({ 10, "1 anchor" }, { player.find("attack").text, held(bag.pockets[6]) })
  end)

  it("does not wear a fish as a hat", function()
    player.carry("pocket_5", "head")
    assert.are.same({ "7 fish", nil }, { held(bag.pockets[5]), held(bag.worn[1]) })
  end)

  it("asks before it discards", function()
    player.carry("pocket_4", "overboard")
    player.choose("no")
    assert.are.equal("1 pearl", held(bag.pockets[4]))
    player.carry("pocket_4", "overboard")
    player.choose("yes")
    assert.is_nil(held(bag.pockets[4]))
  end)

  it("describes the item that is pointed at", function()
    player.point_at("pocket_8")
    assert.are.equal("Diving helmet", player.find("item_name").text)
  end)

  it("sorts by price", function()
    player.choose("sort")
    assert.are.same({ "1 pearl", "240 coins" }, { held(bag.pockets[1]), held(bag.pockets[10]) })
  end)
end)
