-- The table that a game holds of a panel. It is open, and its own fields and its definition's come before ours,
-- so a name that the engine adds later breaks no game.

local Scope = require("core.scope_methods")
local check = require("core.check")
local copy = require("core.data").copy
local failure = require("core.failure")
local life = require("panels.life")
local opener = require("panels.opener")
local rules = require("panels.rules")
local scope = require("core.scope")

local getmetatable = debug.getmetatable

---A panel, or the definition that `neap.ui.panel` gives. It is an open table for your own fields, a scope, and a
---handle: awaiting it gives `true` and what it was closed with, or `nil, "cancelled"`.
---@class neap.Panel: neap.Scope, neap.Handle
---@field name string
---@field data any What it was last given.
---@field root neap.Widget What `build` returned.
---@field group string
---@field parent neap.Panel? The panel that it is a child of.
---@field state "open"|"hidden"|"closed"|"destroyed"
---@field init? fun(self: self, data: any) Runs once, when it is created.
---@field build? fun(self: self, data: any): neap.Widget Makes its widgets. Runs after `init`, and after an edit.
---@field opened? fun(self: self, data: any) Runs each time that it opens.
---@field received? fun(self: self, data: any) Takes new data. Without it, new data builds the panel again.
---@field hidden? fun(self: self) Runs when it is hidden.
---@field shown? fun(self: self) Runs when it is no longer hidden.
---@field update? fun(self: self, dt: number) Runs in each frame in which it is shown.
---@field back? fun(self: self) Runs when the player goes back, in place of closing it.
---@field closed? fun(self: self, ...: any) Runs each time that it closes, with its result.
---@field reloaded? fun(self: self) Runs after each reload of the scripts.
---@field destroyed? fun(self: self, reason: neap.Reason) Runs once, after all that it owns has ended.
---@field [string] any
local Panel = {}

---@param panel table
---@return PanelRecord
local function record_of(panel) return getmetatable(panel).__panel end

check.define("neap.Panel", "a panel", function(value)
  local class = getmetatable(value)
  return class ~= nil and rawget(class, "__panel") ~= nil
end)

---Opens a child, which closes with this panel. Otherwise as `neap.ui.open`.
---@param name string
---@param data? any The child's data.
---@param options? neap.OpenOptions
---@return neap.Panel
function Panel:open(name, data, options)
  return opener.open("Panel:open", name, data, copy(options or {}), record_of(self)).instance
end

---Closes it and its children. A task that awaits it gets `true, ...`.
---@param ... any
function Panel:close(...) life.close(record_of(self), ...) end

---Hides it and its children until `show`.
function Panel:hide()
  local record = record_of(self)
  failure.rethrow(life.operate(function()
    for _, other in ipairs(rules.open) do
      if rules.descends(other, record) then other.hiders[record.by_hand] = true end
    end
  end))
end

---Takes back `hide`. It stays hidden for as long as another panel hides it.
function Panel:show() failure.rethrow(life.operate(rules.restore, record_of(self).by_hand)) end

---Gives it new data, unless it is closed.
---@param data any
function Panel:send(data)
  local record = record_of(self)
  if record.state == "open" then failure.rethrow(life.send(record, data)) end
end

---Its widget with this id; nil if there is none.
---@param id string
---@return neap.Widget
function Panel:find(id)
  local root = record_of(self).view.content
  return root and root.alive and root:find(id) or nil --[[@as neap.Widget]]
end

---Closes it, and destroys it at once even if it is cached.
function Panel:destroy() failure.rethrow(life.destroy(record_of(self), "destroyed")) end

local forwarded = {}
for _, name in ipairs({ "cancel", "pause", "resume" }) do
  local check_self = check.checker("Panel:" .. name, "self", "neap.Panel")
  forwarded[name] = function(panel)
    check_self(panel)
    local opening = record_of(panel).opening
    opening[name](opening)
  end
end

---@type table<string, fun(record: PanelRecord): any>
local getters = {
  name = function(record) return record.kind.name end,
  data = function(record) return record.data end,
  root = function(record) return record.view.content end,
  group = function(record) return record.group end,
  active = function(record) return record.opening.active end,
  paused = function(record) return record.opening.paused end,
  parent = function(record)
    local parent = rules.parent_of(record)
    return parent and parent.instance
  end,
  state = function(record)
    if record.state == "new" then return "closed" end
    return record.state == "open" and next(record.hiders) and "hidden" or record.state
  end,
}

---@param panel table
---@param key any
---@return any
local function look_up(panel, key)
  local record = record_of(panel)
  local own = record.kind.type[key]
  if own ~= nil then return own end
  if getters[key] then return (getters[key](record)) end
  return Panel[key] or forwarded[key] or Scope[key]
end

---@type ScopeTraits
local TRAITS = {
  is_open = function(panel) return record_of(panel).state ~= "destroyed" end,
  rate = function(panel) return scope.rate_of(record_of(panel).opening) end,
}

local function show(panel) return ("the panel '%s'"):format(record_of(panel).kind.name) end
local function name(panel) return "panel: " .. record_of(panel).kind.name end
local function handle(panel) return record_of(panel).opening end
local function own(owner, panel) scope.own(owner, record_of(panel).opening) end

function opener.new_instance(record)
  return setmetatable({}, {
    __metatable = "a panel",
    __panel = record,
    __index = look_up,
    __is_public_scope = true,
    __scope = TRAITS,
    __handle = handle,
    __own = own,
    __show = show,
    __tostring = name,
  })
end

return Panel
