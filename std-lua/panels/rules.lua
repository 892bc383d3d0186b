-- Which panels an opening one hides or closes, and who keeps a panel open.
--
-- A panel is open for as long as it has a holder: a parent, a top-level statement, or the game itself. It is
-- shown for as long as it has no hider: a panel that hid it, or a call of `hide` on it or on an ancestor.

local kinds = require("panels.kinds")

local rules = {}

---Stands for the game among a panel's holders.
rules.GAME = {}

---The open panels, hidden ones too, from the bottom up. The list is replaced, never changed, so a pass can keep it.
---@type PanelRecord[]
rules.open = {}

local LAYER_ORDERS = 1e9
local serial = 0

---@param record PanelRecord
---@return neap.PanelLayer
function rules.layer_of(record) return record.kind.options.layer or "base" end

---@param record PanelRecord
---@return number
function rules.order_of(record) return kinds.LAYERS[rules.layer_of(record)] * LAYER_ORDERS + record.serial end

---One of the options that `open` can override.
---@param record PanelRecord
---@param name string
---@return any
function rules.option(record, name)
  if record.overrides[name] ~= nil then return record.overrides[name] end
  return record.kind.options[name]
end

---@param is_wanted fun(record: PanelRecord): any
---@return PanelRecord[]
function rules.select(is_wanted)
  local chosen = {}
  for _, record in ipairs(rules.open) do
    if is_wanted(record) then chosen[#chosen + 1] = record end
  end
  return chosen
end

---@param record PanelRecord
function rules.unlist(record)
  rules.open = rules.select(function(other) return other ~= record end)
end

---Puts a panel where its layer and its serial number say.
---@param record PanelRecord
function rules.list(record)
  rules.unlist(record)
  local open, order = rules.open, rules.order_of(record)
  local at = #open + 1
  while at > 1 and rules.order_of(open[at - 1]) > order do
    at = at - 1
  end
  table.insert(open, at, record)
end

---Puts a panel on top of its layer.
---@param record PanelRecord
function rules.raise(record)
  serial = serial + 1
  record.serial = serial
  rules.list(record)
end

---The panel that opened it last, of those that still hold it.
---@param record PanelRecord
---@return PanelRecord?
function rules.parent_of(record)
  for index = #record.holders, 1, -1 do
    if record.holders[index].kind then return record.holders[index] end
  end
end

---Whether `record` is `ancestor`, or its child at any depth.
---@param record PanelRecord?
---@param ancestor PanelRecord
---@return boolean
function rules.descends(record, ancestor)
  while record and record ~= ancestor do
    record = rules.parent_of(record)
  end
  return record ~= nil
end

---Takes away a holder, and says whether it was one.
---@param record PanelRecord
---@param holder table
---@return boolean
function rules.unhold(record, holder)
  for index, other in ipairs(record.holders) do
    if other == holder then return table.remove(record.holders, index) ~= nil end
  end
  return false
end

---Whether `holder` holds `record`, itself or through other panels.
---@param holder table
---@param record table
---@param seen table<table, true>
---@return boolean
local function holds(holder, record, seen)
  if record == holder then return true end
  if seen[record] then return false end
  seen[record] = true
  for _, other in ipairs(record.holders or {}) do
    if holds(holder, other, seen) then return true end
  end
  return false
end

---Adds a holder, unless panels would then hold each other.
---@param record PanelRecord
---@param holder table
function rules.hold(record, holder)
  if holds(record, holder, {}) then return end
  rules.unhold(record, holder)
  table.insert(record.holders, holder)
end

---The panels that `reach` means for `record`, with their children. Its own children are never among them.
---@param record PanelRecord
---@param reach neap.PanelReach|false|nil
---@return PanelRecord[]
function rules.reached(record, reach)
  if not reach then return {} end
  local parent, layer = rules.parent_of(record), rules.layer_of(record)
  local function is_named(other)
    if reach == "parent" then return other == parent end
    return other.group == record.group and (reach == "all" or rules.layer_of(other) == layer)
  end
  return rules.select(function(other)
    if rules.descends(other, record) then return false end
    while other and not is_named(other) do
      other = rules.parent_of(other) --[[@as PanelRecord]]
    end
    return other
  end)
end

---Gives a panel the holders of those of its holders that are about to close, so that it outlasts them.
---@param record PanelRecord
---@param doomed PanelRecord[]
function rules.outlast(record, doomed)
  local is_doomed, holders, index = {}, record.holders, 1
  for _, other in ipairs(doomed) do
    is_doomed[other] = true
  end
  while holders[index] do
    local holder = holders[index]
    if is_doomed[holder] then
      table.remove(holders, index)
      for _, heir in ipairs(holder.holders) do
        rules.hold(record, heir.kind and heir or rules.GAME)
      end
      index = 1
    else
      index = index + 1
    end
  end
end

---Takes back all the hiding that `hider` has done.
---@param hider table
function rules.restore(hider)
  for _, record in ipairs(rules.open) do
    record.hiders[hider] = nil
  end
end

---The panel that going back would come to: the topmost that has a say in it.
---@param group? string
---@return PanelRecord?
function rules.back_target(group)
  for index = #rules.open, 1, -1 do
    local record = rules.open[index]
    local options = record.kind.options
    if not next(record.hiders) and (group or record.group) == record.group then
      local wants_back, layer = options.back, rules.layer_of(record)
      if wants_back == nil then wants_back = not record.is_part and (layer == "popup" or layer == "warning") end
      if wants_back or record.kind.type.back then return record end
      if options.modal then return nil end
    end
  end
end

return rules
