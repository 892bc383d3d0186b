-- The life of a panel: created, opened, hidden and shown, closed, and then destroyed or kept.
--
-- Each opening is a handle, and however that ends, the panel closes. An operation first changes who holds and
-- hides whom (`rules`), and `settle` then tells the panels whose visibility differs, so one that is hidden and
-- restored in the same operation hears nothing. Hooks may open and close anything, so state is checked after each.

local events = require("core.events")
local failure = require("core.failure")
local frame = require("core.frame")
local rules = require("panels.rules")
local runner = require("task.runner")
local scope = require("core.scope")
local scripts = require("panels.scripts")
local strict = require("core.strict")
local transitions = require("panels.transitions")
local views = require("panels.view")

local life = {}

---@class PanelRecord
---@field kind PanelKind
---@field instance table
---@field state "new"|"open"|"closed"|"destroyed"
---@field data any
---@field group string
---@field overrides neap.OpenOptions
---@field serial integer Higher for what was opened later.
---@field opening table The handle of its latest opening.
---@field holders table[]
---@field hiders table<table, true>
---@field by_hand table Stands for its `hide` among hiders.
---@field is_shown boolean As it was last told.
---@field is_part boolean Whether it was opened as one of a definition's `children`.
---@field lasting table<table, true> What `init` and `build` have started, which a close does not end.
---@field view PanelView
---@field reason? neap.Reason Why it is being destroyed.

local MAX_PANELS = 1000
local RECORD, RESULTS = 5, 6

---All that have not been destroyed, oldest first.
---@type PanelRecord[]
life.all = {}

---Makes the table that the game holds. `panels.instance` sets this.
---@type fun(record: PanelRecord): table
life.new_instance = nil

---The definitions whose last instance has gone in this frame.
---@type PanelKind[]
local unused = {}
---How many operations are under way, one inside the other.
local depth = 0

---Calls a hook, if the panel has it. What that starts does not belong to a statement that happens to be running.
---@param record PanelRecord
---@param name string
---@param first? Failure
---@param ... any
---@return Failure?
function life.call(record, name, first, ...)
  local hook, ambient = record.kind.type[name], scope.ambient
  if not hook then return first end
  scope.ambient = false
  first = failure.attempt(first, record.instance, hook, record.instance, ...)
  scope.ambient = ambient
  return first
end

---@param record PanelRecord
---@param name string
---@param first? Failure
---@param ... any
---@return Failure?
local function emit(record, name, first, ...)
  return (failure.attempt(first, nil, events.emit, events.game, "panel_" .. name, record.instance, ...))
end

---@param record PanelRecord
---@param name string Of the hook and the event.
---@param first? Failure
---@param ... any
---@return Failure?
local function tell(record, name, first, ...) return (emit(record, name, life.call(record, name, first, ...), ...)) end

---Destroys a panel, and closes it first if it is open.
---@param record PanelRecord
---@param reason neap.Reason
---@param first? Failure
---@return Failure?
function life.destroy(record, reason, first)
  record.reason = record.reason or reason
  first = scope.finish(record.opening, "cancelled", first)
  if record.state == "destroyed" then return first end
  local was_new = record.state == "new"
  record.state, record.kind.count = "destroyed", record.kind.count - 1
  for index, other in ipairs(life.all) do
    if other == record then table.remove(life.all, index) end
  end
  unused[#unused + 1] = record.kind
  first = scope.close(record.instance, transitions.stop(record.view, first))
  if not was_new then first = tell(record, "destroyed", first, record.reason) end
  return (views.destroy(record.view, first))
end

---Brings a panel's view in or takes it out.
---@param record PanelRecord
---@param is_shown boolean
---@param first? Failure
---@return Failure?
local function present(record, is_shown, first)
  local transition = not is_shown and rules.option(record, "close_transition") or rules.option(record, "transition")
  record.is_shown = is_shown
  views.place(record, true)
  return (
    transitions.run(record.view, transition, is_shown, function(earlier)
      views.place(record, is_shown)
      if record.state ~= "closed" or record.kind.options.cache then return earlier end
      return (life.destroy(record, "destroyed", earlier))
    end, first)
  )
end

---@param first? Failure
---@return Failure?
local function settle(first)
  for _, record in ipairs(rules.open) do
    local is_shown = next(record.hiders) == nil
    if record.state == "open" and record.is_shown ~= is_shown then
      first = tell(record, is_shown and "shown" or "hidden", present(record, is_shown, first))
    end
  end
  return first
end

---Runs an operation and, if it is the outermost, settles what it has changed.
---@param operation fun(...: any): Failure?
---@param ... any
---@return Failure?
function life.operate(operation, ...)
  local first
  depth = depth + 1
  local problem = failure.attempt(nil, nil, function(...) first = operation(...) end, ...)
  depth = depth - 1
  first = failure.first(first, problem)
  return depth == 0 and settle(first) or first
end

---Takes away one of a panel's holders, and closes it if that was the last.
---@param record PanelRecord
---@param holder table
---@param first? Failure
---@return Failure?
function life.let_go(record, holder, first)
  if not rules.unhold(record, holder) or record.holders[1] then return first end
  return (scope.finish(record.opening, "cancelled", first))
end

---@param record PanelRecord
---@param opening table Has just ended.
---@return Failure?
local function close(record, opening)
  if record.state ~= "open" then return nil end
  local results, others, first = opening[RESULTS] or { n = 0 }, rules.open, nil
  record.state, record.holders = "closed", {}
  rules.unlist(record)
  rules.restore(record)
  rules.restore(record.by_hand)
  for index = #others, 1, -1 do
    first = life.let_go(others[index], record, first)
  end
  for _, handle in ipairs(scope.owned(record.instance)) do
    if not record.lasting[handle] then first = scope.finish(handle, "cancelled", first) end
  end
  scope.retime(record.instance)
  first = tell(record, "closed", first, unpack(results, 1, results.n))
  if record.state ~= "closed" then return first end
  if record.is_shown or record.view.motion then return (present(record, false, first)) end
  return record.kind.options.cache and first or life.destroy(record, "destroyed", first)
end

local Opening = scope.handle_class("a panel", {
  stop = function(opening, first) return (failure.first(first, life.operate(close, opening[RECORD], opening))) end,
  retime = function(opening) scope.retime(opening[RECORD].instance) end,
  outcome = function(opening)
    if not opening[RESULTS] then return nil, opening[scope.STATE] end
    return true, unpack(opening[RESULTS], 1, opening[RESULTS].n)
  end,
})

---Closes a panel with a result, unless it is closed.
---@param record PanelRecord
---@param ... any
function life.close(record, ...)
  if not scope.is_active(record.opening) then return end
  record.opening[RESULTS] = runner.pack(...)
  failure.rethrow(scope.finish(record.opening, "done"))
end

---Gives a panel new data. One that has no hook for that is built again.
---@param record PanelRecord
---@param data any
---@param first? Failure
---@return Failure?
function life.send(record, data, first)
  record.data = data
  if not record.kind.type.received then first = views.build(record, first, record.state == "open" and "data" or nil) end
  return (tell(record, "received", first, data))
end

---@param record PanelRecord
---@return table
local function new_opening(record) return setmetatable({ "running", false, false, false, record, false }, Opening) end

---Raises if `init` or `build` does, and then leaves nothing behind.
---@param kind PanelKind
---@param data any
---@param group string
---@return PanelRecord, Failure?
local function create(kind, data, group)
  unused[#unused + 1] = kind
  if not kind.type.build then failure.raise("the panel '%s' needs a 'build' hook that returns a widget", kind.name) end
  if #life.all >= MAX_PANELS then failure.raise("there can be at most %d panels at once", MAX_PANELS) end
  ---@type PanelRecord
  ---@diagnostic disable-next-line: missing-fields
  local record = { kind = kind, state = "new", data = data, group = group, overrides = {}, holders = {}, hiders = {} }
  record.opening, record.view, record.instance = new_opening(record), views.new(), life.new_instance(record)
  record.serial, record.is_shown, record.is_part, record.lasting, record.by_hand = 0, false, false, {}, {}
  kind.count, life.all[#life.all + 1] = kind.count + 1, record
  local first = life.call(record, "init", nil, data)
  for _, handle in ipairs(scope.owned(record.instance)) do
    record.lasting[handle] = true
  end
  first = first or views.build(record)
  if first then failure.rethrow(life.destroy(record, "destroyed", first)) end
  return record, emit(record, "created")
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
        record.opening = new_opening(record)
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
function life.open_children(record, first)
  for _, name in ipairs(record.kind.options.children or {}) do
    local held = rules.select(function(other) return other.kind.name == name and rules.parent_of(other) == record end)
    if record.state == "open" and not held[1] then
      first = failure.attempt(first, nil, function()
        local child =
          life.open(("the children of the panel '%s'"):format(record.kind.name), name, record.data, {}, record)
        child.is_part = true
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
  if early then record.opening = new_opening(record) end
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
    for _, child in ipairs(rules.select(function(other) return other ~= record and rules.descends(other, record) end)) do
      -- What its own children hide of each other stays hidden.
      for hider in pairs(child.hiders) do
        if not (hider.holders and rules.descends(hider, record)) then child.hiders[hider] = nil end
      end
      rules.raise(child)
      views.place(child, child.is_shown)
    end
  elseif record.state == "open" then
    scope.retime(record.instance)
    first = life.open_children(record, tell(record, "opened", present(record, true, first), record.data))
  end
  if not early then return first end
  record.opening[RESULTS] = early[RESULTS]
  return (scope.finish(record.opening, early[scope.STATE], first))
end

---@param title string
---@param name string
---@param data any
---@param options neap.OpenOptions Is kept.
---@param parent? PanelRecord
---@return PanelRecord
function life.open(title, name, data, options, parent)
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
  return record
end

frame.add("finish", {
  run = function()
    while unused[1] do
      scripts.release(table.remove(unused))
    end
  end,
})

return life
