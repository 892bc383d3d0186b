-- Miners that share one behaviour tree, and each tick it in every frame.

local bt = neap.bt

local function has(key, amount)
  return bt.condition(function(self) return self.board[key] >= amount end)
end

local function gain(key, amount)
  return bt.action(function(self)
    self.board[key] = self.board[key] + amount
    return "success"
  end)
end

local Miner = bt.define(
  "Miner",
  bt.selector({
    bt.sequence({ has("fatigue", 80), gain("fatigue", -75) }),
    bt.sequence({ has("ore", 25), gain("ore", -25), gain("gold", 3) }),
    bt.sequence({ has("depth", 30), gain("ore", 2), gain("fatigue", 6), gain("depth", -8) }),
    gain("depth", 1),
  })
)

return function(count)
  local boards = {}
  for index = 1, count do
    boards[index] = { fatigue = index % 83, ore = index % 29, depth = index % 47, gold = 0 }
    Miner:start(nil, boards[index])
  end
  return {
    work = function()
      local sum = 0
      for _, board in ipairs(boards) do
        sum = sum + board.fatigue + board.ore + board.depth + board.gold
      end
      return sum
    end,
  }
end
