-- The life of a panel that `panels.opener` has opened: hidden and shown, closed, and then destroyed or kept.
--
-- Each opening is a handle, and however that ends, the panel closes. An operation first changes who holds and
-- hides whom (`rules`), and `settle` then tells the panels whose visibility differs, so one that is hidden and
-- restored in the same operation hears nothing. Hooks may open and close anything, so state is checked after each.

local behaviour = require("core.behaviour")
local events = require("core.events")
local failure = require("core.failure")
local frame = require("core.frame")
local rules = require("panels.rules")
local runner = require("task.runner")
local scope = require("core.scope")
local scripts = require("panels.scripts")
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

local RECORD, RESULTS = 5, 6
life.RESULTS = RESULTS

---All that have not been destroyed, oldest first.
---@type PanelRecord[]
life.all = {}

---The definitions that may have been left without an instance in this frame.
---@type PanelKind[]
local unused = {}
life.unused = unused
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
  first = failure.attempt(first, record.instance, behaviour.callable(name, hook), record.instance, ...)
  scope.ambient = ambient
  return first
end

---@param record PanelRecord
---@param name string
---@param first? Failure
---@param ... any
---@return Failure?
function life.emit(record, name, first, ...)
  return (failure.attempt(first, nil, events.emit, events.game, "panel_" .. name, record.instance, ...))
end

---@param record PanelRecord
---@param name string Of the hook and the event.
---@param first? Failure
---@param ... any
---@return Failure?
function life.tell(record, name, first, ...)
  first = life.call(record, name, first, ...)
  return (life.emit(record, name, first and failure.contain(first), ...))
end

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
  if not was_new then first = life.tell(record, "destroyed", first, record.reason) end
  return (views.destroy(record.view, first))
end

---Brings a panel's view in or takes it out.
---@param record PanelRecord
---@param is_shown boolean
---@param first? Failure
---@return Failure?
function life.present(record, is_shown, first)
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
      first = life.tell(record, is_shown and "shown" or "hidden", life.present(record, is_shown, first))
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
  first = life.tell(record, "closed", first, unpack(results, 1, results.n))
  if record.state ~= "closed" then return first end
  if record.is_shown or record.view.motion then return (life.present(record, false, first)) end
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
  return (life.tell(record, "received", first, data))
end

---@param record PanelRecord
---@return table
function life.new_opening(record) return setmetatable({ "running", false, false, false, record, false }, Opening) end

frame.add("finish", {
  run = function()
    while unused[1] do
      scripts.release(table.remove(unused))
    end
  end,
})

return life
