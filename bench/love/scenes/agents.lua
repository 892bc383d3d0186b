-- The smallest behaviour tree that does the job: nodes are functions, and nothing can stay running.

local function has(key, amount)
  return function(board) return board[key] >= amount end
end

local function gain(key, amount)
  return function(board)
    board[key] = board[key] + amount
    return true
  end
end

local function sequence(children)
  return function(board)
    for index = 1, #children do
      if not children[index](board) then return false end
    end
    return true
  end
end

local function selector(children)
  return function(board)
    for index = 1, #children do
      if children[index](board) then return true end
    end
    return false
  end
end

local miner = selector({
  sequence({ has("fatigue", 80), gain("fatigue", -75) }),
  sequence({ has("ore", 25), gain("ore", -25), gain("gold", 3) }),
  sequence({ has("depth", 30), gain("ore", 2), gain("fatigue", 6), gain("depth", -8) }),
  gain("depth", 1),
})

return function(count)
  local boards = {}
  for index = 1, count do
    boards[index] = { fatigue = index % 83, ore = index % 29, depth = index % 47, gold = 0 }
  end
  return {
    update = function()
      for index = 1, count do
        miner(boards[index])
      end
    end,
    work = function()
      local sum = 0
      for _, board in ipairs(boards) do
        sum = sum + board.fatigue + board.ore + board.depth + board.gold
      end
      return sum
    end,
  }
end
