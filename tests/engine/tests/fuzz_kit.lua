-- What the fuzz targets in Lua share. A target is `function(dice) -> check`, and each call of `check` tries one input.
-- That gives "accepted" or why the input was refused, and raises if a property does not hold.

local kit = {}

function kit.sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---`text` with a few bytes changed, dropped or repeated, or one of `scraps` put in.
function kit.mangle(dice, text, scraps)
  for _ = 1, dice:integer(1, 3) do
    local at = dice:integer(0, #text)
    local from = dice:integer(0, #text)
    local new = dice:pick({ "", string.char(dice:integer(0, 255)), dice:pick(scraps), text:sub(from, from + 20) })
    text = text:sub(1, at) .. new .. text:sub(at + 1 + dice:pick({ 0, 1, 1, #new, 9 }))
  end
  return text
end

---What Lua says when the engine has met a value that it did not expect.
local SLIPS = { "attempt to ", "bad argument", "stack overflow", "table overflow", "neap:", "table: 0x" }

---Raises unless `message` is short, is text, and is the engine's own. Gives it without what it quotes.
function kit.refusal(message)
  for _, slip in ipairs(SLIPS) do
    if message:find(slip, 1, true) then error("an error that explains nothing: " .. message, 0) end
  end
  if #message > 4000 or not utf8.len(message) then error("an error that cannot be shown: " .. message, 0) end
  return (message:gsub('".*"', ""):gsub("%b''", ""):gsub("%-?%d[%d.e+]*", ""))
end

---Tries `count` inputs, and gives how many had each outcome. A failure shows the input.
function kit.run(target, seed, count)
  local check, outcomes, input = require("fuzz_" .. target)(neap.random.stream(seed)), {}, nil
  local function note(text) input = text end
  for round = 1, count do
    local ok, outcome = pcall(check, note)
    if not ok then error(("%s\nwith seed %d, input %d: %q"):format(outcome, seed, round, input), 0) end
    outcomes[outcome] = (outcomes[outcome] or 0) + 1
  end
  return outcomes
end

return kit
