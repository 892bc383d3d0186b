-- What the specs of 3D nodes have in common.

local kit = {}

---Fails unless the numbers after the first argument are, but for rounding, those in it.
---@param expected number[]
---@param ... number
function kit.near(expected, ...)
  assert.equal(#expected, select("#", ...))
  for index, number in ipairs({ ... }) do
    assert(math.abs(number - expected[index]) < 1e-6, ("got %s"):format(table.concat({ ... }, ", ")))
  end
end

---Fails unless `action` raises an error whose message has `text` in it.
---@param text string
---@param action function
function kit.refuses(text, action)
  local ok, message = pcall(action)
  assert(not ok and tostring(message):find(text, 1, true), ("got %s"):format(tostring(message)))
end

return kit
