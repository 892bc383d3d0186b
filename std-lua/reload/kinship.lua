-- Which earlier function each function of a new text is. The comparison with the last text finds most.
-- It misses those that mention the module's table when that is renamed, and those that an earlier
-- edit deleted and this one brings back, as an undo does.

jit.off(true, true)

local native = require("native.reload")

---An earlier text, for the sake of the functions that the next one lacked.
---@class reload.Past
---@field source string
---@field protos table<integer, reload.Proto> Those functions by index, for as long as closures keep them alive.

local kinship = {}

---Each costs a comparison in every reload that adds a function.
local MOST_PASTS = 4
local WEAK_VALUES = { __mode = "v" }

---The comparison of two texts as if a renamed local had its new name in both.
---@param old reload.Program
---@param new reload.Program
---@param changes reload.Changes
---@return reload.Changes?
local function compare_renamed(old, new, changes)
  for index, name in ipairs(new.names) do
    local before = old.names[changes.locals[index]]
    if before and before ~= name then
      local word = "%f[%w_]" .. before .. "%f[^%w_]"
      local is_ok, renamed = pcall(native.compare, old.source:gsub(word, name), (new.source:gsub(word, name)))
      return is_ok and renamed or nil
    end
  end
end

---Gives the earlier prototype of each new function that has one, and whether its text differs.
---Sets `new.pasts`.
---@param old reload.Program
---@param new reload.Program
---@param changes reload.Changes
---@return table<integer, reload.Proto> earlier
---@return table<integer, boolean> is_edited
function kinship.trace(old, new, changes)
  local earlier, is_edited, is_taken, missing = {}, {}, {}, #new.protos
  ---@param comparison? reload.Changes
  local function take(protos, comparison, only_unedited)
    for index, old_index in ipairs(comparison and comparison.functions or {}) do
      local proto, differs = protos[old_index], assert(comparison).is_edited[index]
      if proto and not earlier[index] and not is_taken[proto] and not (only_unedited and differs) then
        earlier[index], is_edited[index], is_taken[proto], missing = proto, differs, true, missing - 1
      end
    end
  end
  take(old.protos, changes)
  if missing > 0 then take(old.protos, compare_renamed(old, new, changes)) end
  for _, past in ipairs(old.pasts) do
    if missing > 0 and next(past.protos) then take(past.protos, native.compare(past.source, new.source), true) end
  end

  for _, past in ipairs({ old, unpack(old.pasts) }) do
    local lost = setmetatable({}, WEAK_VALUES)
    for index, proto in next, past.protos do
      if not is_taken[proto] then lost[index] = proto end
    end
    if next(lost) and #new.pasts < MOST_PASTS then table.insert(new.pasts, { source = past.source, protos = lost }) end
  end
  return earlier, is_edited
end

return kinship
