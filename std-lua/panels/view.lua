-- A panel's widgets: building them, building them again in place, and putting them on the screen.
--
-- What `build` returns lies in a holder, which transitions move, above a scrim. Both outlast a rebuild.

local behaviour = require("core.behaviour")
local failure = require("core.failure")
local roots = require("ui.roots")
local rules = require("panels.rules")
local scope = require("core.scope")
local settings = require("settings")
local state = require("ui.state")
local strict = require("core.strict")
local tree = require("ui.tree")
local widget = require("ui.widget")

local views = {}

---@class PanelView
---@field root WidgetRoot
---@field scrim neap.Widget
---@field holder neap.Widget
---@field content neap.Widget Nil until it has been built.
---@field presence number How far it has come in, from 0 to 1.
---@field motion? table The transition that is running.
---@field started table[] The handles that the last `build` gave the panel.
---@field is_building? boolean
---@field is_behind? boolean Whether the last `build` failed, so that it shows an older one.

---@class WidgetRecord
---@field as_built? table<string, any> What it was built with, while files are watched.

local is_editing = false

---@param value any
---@return boolean
local function is_simple(value) return type(value) ~= "function" and not widget.is_widget(value) end

-- As everywhere in a reload, what play has changed stays, unless the edit has changed it too.
table.insert(state.keepers, {
  save = function(face)
    local record = face[1]
    local built, changes = is_editing and record.as_built, nil
    if not built then return nil end
    for name, value in pairs(record.own) do
      if not rawequal(value, built[name]) and is_simple(value) and not (record.bindings or {})[name] then
        changes = changes or {}
        changes[name] = { built = built[name], value = value }
      end
    end
    return changes
  end,
  restore = function(face, changes)
    local record = face[1]
    for name, change in pairs(changes) do
      local built = (record.as_built or {})[name]
      local is_as_before = built == change.built or type(built) == "table" and type(change.built) == "table"
      if is_as_before and not (record.bindings or {})[name] then face[name] = change.value end
    end
  end,
})

---@param face neap.Widget
local function note_as_built(face)
  local copy = {}
  for name, value in pairs(face[1].own) do
    copy[name] = value
  end
  face[1].as_built = copy
end

---@return PanelView
function views.new()
  local scrim, holder = widget.create("stack", { style = "scrim", visible = false }), widget.create("stack")
  local root = roots.mount(widget.create("stack", { scrim, holder }), { shown = false })
  ---@diagnostic disable-next-line: missing-fields
  return { root = root, scrim = scrim, holder = holder, presence = 0, started = {} }
end

---Brings a panel's place on the screen up to date. One that is drawn but not shown is on its way out.
---@param record PanelRecord
---@param is_drawn boolean
function views.place(record, is_drawn)
  local options, is_shown = record.kind.options, record.is_shown
  record.view.scrim.visible = options.scrim or options.scrim == nil and options.modal or false
  local modal = is_shown and options.modal or false
  roots.set(
    record.view.root,
    { order = rules.order_of(record), shown = is_drawn, interactive = is_shown, modal = modal }
  )
end

---@param record PanelRecord
---@param handles table[]
---@param first? Failure
---@return Failure?
local function end_all(record, handles, first)
  for _, handle in ipairs(handles) do
    record.lasting[handle] = nil
    first = scope.finish(handle, "cancelled", first)
  end
  return first
end

---@param record PanelRecord
---@return neap.Widget
local function make(record)
  local content = behaviour.callable("build", record.kind.type.build)(record.instance, record.data)
  if not widget.is_widget(content) then
    local info = debug.getinfo(record.kind.type.build, "S")
    local message = "%s:%d: the 'build' of the panel '%s' must return a widget, not %s"
    error(message:format(info.short_src, info.linedefined, record.kind.name, strict.show(content)), 0)
  end
  return content
end

---Runs the `build` hook. If that fails, the widgets that the panel has stay.
---@param record PanelRecord
---@param first? Failure
---@param cause? "edit"|"data" Why it runs again, if the new widgets are to take over the state of the old.
---@return Failure?
function views.build(record, first, cause)
  local view, ambient, is_old, started, content = record.view, scope.ambient, {}, {}, nil
  if view.is_building or not record.kind.type.build then return first end
  for _, handle in ipairs(scope.owned(record.instance)) do
    is_old[handle] = true
  end
  local old, captured = view.content, nil
  is_editing, view.is_building, scope.ambient = cause == "edit", true, false
  local problem = failure.attempt(nil, record.instance, function()
    if cause and old.alive then captured = state.capture(old) end
    is_editing = false
    content = make(record)
    if record.state ~= "destroyed" then widget.attach(view.holder, content) end
  end)
  is_editing, view.is_building, view.is_behind, scope.ambient = false, false, problem ~= nil, ambient
  for _, handle in ipairs(scope.owned(record.instance)) do
    if not is_old[handle] then
      started[#started + 1], record.lasting[handle] = handle, true
    end
  end
  if problem or record.state == "destroyed" then return (end_all(record, started, failure.first(first, problem))) end

  ---@cast content -nil, +neap.Widget
  if settings.watching then widget.walk(content, note_as_built) end
  first = end_all(record, view.started, first)
  view.content, view.started = content, started
  if old and old ~= content and old[1].parent == view.holder[1] then first = tree.destroy(old[1], first) end
  if captured and content.alive then
    first = failure.attempt(first, record.instance, state.restore, content, captured)
  end
  return first
end

---Whether the latest reload has edited the script of a panel's `build`, or one that this requires. With a `file`,
---whether one of those scripts names it.
---@param record PanelRecord
---@param file? string
---@return boolean
function views.is_outdated(record, file)
  local build, scripts = record.kind.type.build, require("reload.scripts")
  local path = type(build) == "function" and debug.getinfo(build, "S").source:match("^@(.*)")
  if record.view.is_behind or not path then return record.view.is_behind or false end
  if file then return (scripts.names(path, file)) end
  return (scripts.is_affected(path))
end

---@param view PanelView
---@param first? Failure
---@return Failure?
function views.destroy(view, first) return (tree.destroy(view.root.widget[1], first)) end

return views
