-- Opening a panel: finding or making its instance, and applying its rules to the others.

local failure = require("core.failure")
local life = require("panels.life")
local rules = require("panels.rules")
local scope = require("core.scope")
local scripts = require("panels.scripts")
local strict = require("core.strict")
local views = require("panels.view")

local opener = {}

local MAX_PANELS = 1000

---Makes the table that the game holds. `panels.instance` sets this.
---@type fun(record: PanelRecord): table
opener.new_instance = nil

---If `init` or `build` fails, nothing is left behind. It then raises or, in a shipped game, gives a destroyed panel.
---@param kind PanelKind
---@param data any
---@param group string
---@return PanelRecord, Failure?
local function create(kind, data, group)
  table.insert(life.unused, kind)
  if not kind.type.build then failure.raise("the panel '%s' needs a 'build' hook that returns a widget", kind.name) end
  if #life.all >= MAX_PANELS then failure.raise("there can be at most %d panels at once", MAX_PANELS) end
  ---@type PanelRecord
  ---@diagnostic disable-next-line: missing-fields
  local record = { kind = kind, state = "new", data = data, group = group, overrides = {}, holders = {}, hiders = {} }
  record.opening, record.view, record.instance = life.new_opening(record), views.new(), opener.new_instance(record)
  record.serial, record.is_shown, record.is_part, record.lasting, record.by_hand = 0, false, false, {}, {}
  kind.count, life.all[#life.all + 1] = kind.count + 1, record
  local first = life.call(record, "init", nil, data)
  for _, handle in ipairs(scope.owned(record.instance)) do
    record.lasting[handle] = true
  end
  first = first or views.build(record)
  if not first then return record, life.emit(record, "created") end
  failure.rethrow(failure.contain(life.destroy(record, "destroyed", first) or first))
  return record, nil
end

---The instance that an `open` is for: the one that is open, one that was kept, or a new one.
---@param kind PanelKind
---@param data any
---@param group string
---@return PanelRecord, Failure?
local function instance_for(kind, data, group)
  local leaving
  for _, record in ipairs(life.all) do
    if record.kind == kind and record.group == group and not record.reason then
      if record.state == "closed" and kind.options.cache then
        record.opening = life.new_opening(record)
        return record, not rawequal(data, record.data) and life.send(record, data) or nil
      elseif not kind.options.multiple then
        if record.state == "new" then
          failure.raise("the panel '%s' cannot open itself while it is built", kind.name)
        end
        if record.state == "open" then return record, data ~= nil and life.send(record, data) or nil end
        leaving = record
      end
    end
  end
  local record, first = create(kind, data, group)
  if not leaving then return record, first end
  record.view.presence = leaving.view.presence
  return record, life.destroy(leaving, "destroyed", first)
end

---@param record PanelRecord
---@param parent? PanelRecord
local function take_holder(record, parent)
  if parent or not scope.ambient then return rules.hold(record, parent or rules.GAME) end
  -- Not the statement itself: when it is edited, the old one ends after the new one has opened the panel again.
  local claim = {}
  rules.hold(record, claim)
  scope.tie(scope.ambient, record.opening, function() failure.rethrow(life.let_go(record, claim)) end)
end

---Opens those of a panel's `children` that it does not hold.
---@param record PanelRecord
---@param first? Failure
---@return Failure?
function opener.open_children(record, first)
  for _, name in ipairs(record.kind.options.children or {}) do
    local held = rules.select(function(other) return other.kind.name == name and rules.parent_of(other) == record end)
    if record.state == "open" and not held[1] then
      first = failure.attempt(first, nil, function()
        local title = ("the children of the panel '%s'"):format(record.kind.name)
        opener.open(title, name, record.data, {}, record).is_part = true
      end)
    end
  end
  return first
end

---@param record PanelRecord
---@param options neap.OpenOptions
---@param parent? PanelRecord
---@param first? Failure
---@return Failure?
local function begin(record, options, parent, first)
  if record.state == "destroyed" then return first end
  -- Its `init` or `build` may have closed it, which takes effect once it has opened.
  local early, is_fresh = not scope.is_active(record.opening) and record.opening, record.state ~= "open"
  if early and not is_fresh then return first end
  if early then record.opening = life.new_opening(record) end
  record.state, record.overrides, record.hiders, record.is_part = "open", options, {}, false
  take_holder(record, parent)
  rules.raise(record)
  views.place(record, record.is_shown)
  local doomed = rules.reached(record, rules.option(record, "closes"))
  for _, other in ipairs(rules.reached(record, rules.option(record, "hides"))) do
    other.hiders[record] = true
  end
  rules.outlast(record, doomed)
  for index = #doomed, 1, -1 do
    first = scope.finish(doomed[index].opening, "cancelled", first)
  end
  if not is_fresh then
    local children = rules.select(function(other) return other ~= record and rules.descends(other, record) end)
    for _, child in ipairs(children) do
      -- What its own children hide of each other stays hidden.
      for hider in pairs(child.hiders) do
        if not (hider.holders and rules.descends(hider, record)) then child.hiders[hider] = nil end
      end
      rules.raise(child)
      views.place(child, child.is_shown)
    end
  elseif record.state == "open" then
    scope.retime(record.instance)
    first = opener.open_children(record, life.tell(record, "opened", life.present(record, true, first), record.data))
  end
  if not early then return first end
  record.opening[life.RESULTS] = early[life.RESULTS]
  return (scope.finish(record.opening, early[scope.STATE], first))
end

---@param title string
---@param name string
---@param data any
---@param options neap.OpenOptions Is kept.
---@param parent? PanelRecord
---@return PanelRecord
function opener.open(title, name, data, options, parent)
  if parent and parent.state ~= "open" then
    failure.raise("%s: the panel %s is not open, so it cannot open a child", title, strict.show(parent.kind.name))
  end
  local kind, record = scripts.find(title, name), nil
  local group = options.group or kind.options.group or parent and parent.group or "main"
  failure.rethrow(life.operate(function()
    local first
    record, first = instance_for(kind, data, group)
    local is_orphan = parent and parent.state ~= "open"
    return (begin(record, options, not is_orphan and parent or nil, first))
  end))
  return record --[[@as PanelRecord]]
end

return opener
