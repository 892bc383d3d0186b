-- Named collision layers, which bodies and hit areas share. A name takes the next free bit when it is first used.

local failure = require("core.failure")

---The name of one collision layer, or a list of them.
---@alias neap.Layers string|string[]

local layers = {}

local MAX_LAYERS = 32

---The mask that has every layer, also those that are named later.
layers.ALL = 2 ^ MAX_LAYERS - 1

---The layer of what names none.
layers.DEFAULT = "default"

local bits, names = { [layers.DEFAULT] = 1 }, { layers.DEFAULT }

---@param name string
---@return integer
local function add(name)
  if #names == MAX_LAYERS then
    local known = table.concat(names, ", ")
    failure.raise("a game has at most %d collision layers, so '%s' cannot join %s", MAX_LAYERS, name, known)
  end
  bits[name], names[#names + 1] = 2 ^ #names, name
  return bits[name]
end

---A layer's bit, as a number from 1 to 2^31.
---@param name? string The default layer, if there is none.
---@return integer
function layers.bit(name)
  return bits[name or layers.DEFAULT] or add(name --[[@as string]])
end

---The bits of some layers, as a number from 0 to 2^32 - 1.
---@param list? neap.Layers All layers, if there is none.
---@return integer
function layers.mask(list)
  if list == nil then return layers.ALL end
  if type(list) == "string" then return (layers.bit(list)) end
  local mask = 0
  for index = 1, #list do
    local bit = layers.bit(list[index])
    if mask % (bit * 2) < bit then mask = mask + bit end
  end
  return mask
end

---The name of the layer that has a bit.
---@param bit integer
---@return string
function layers.name(bit) return names[select(2, math.frexp(bit))] end

return layers
