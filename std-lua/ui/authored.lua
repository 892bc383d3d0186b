-- The kinds of widget that games define.
--
-- Such a widget is a stack around what its function builds. The function gets an observable for each property, which is
-- kept equal to the property in both directions.

local data = require("core.data")
local definitions = require("core.definitions")
local failure = require("core.failure")
local observable = require("core.observable")
local scope = require("core.scope")
local state = require("ui.state")
local strict = require("core.strict")
local tree = require("ui.tree")
local values = require("ui.values")
local widget = require("ui.widget")

local authored = {}

---Widgets that are being built inside each other, at most.
local MAX_NESTING = 64

---@type table<string, WidgetKind>
local kinds = {}
local nesting = 0

---@param self neap.Widget
---@param parts table
---@return table<string, neap.Observable>
local function mirror(self, parts)
  local kind, mirrors = self[1].kind, {}
  parts.mirrors, parts.life = mirrors, scope.adopt(self, observable.new_handle())
  for name in pairs(kind.properties) do
    mirrors[name] = observable.value(self[name])
    observable.follow(parts.life, mirrors[name], function(value)
      if not kind.properties[name] or rawequal(value, self[name]) then return end
      widget.write(self, name, value)
      -- One that is bound to a derived value has not taken it.
      if self.alive then mirrors[name].value = self[name] end
    end)
  end
  local function refuse(_, key) strict.unknown(("the widget '%s'"):format(kind.name), key, mirrors) end
  return setmetatable(data.merge(mirrors, {}), { __index = refuse })
end

---@param self neap.Widget
---@param parts table
local function build(self, parts)
  local kind, inner, content = self[1].kind, nil, nil
  if nesting == MAX_NESTING then failure.raise("the widget '%s' is built inside itself without end", kind.name) end
  local properties = mirror(self, parts)
  nesting = nesting + 1
  local problem = failure.attempt(nil, nil, function()
    inner, content = kind.make(self, properties)
  end)
  nesting = nesting - 1
  failure.rethrow(problem)
  if not widget.is_widget(inner) or content ~= nil and not widget.is_widget(content) then
    local wrong = select(widget.is_widget(inner) and 2 or 1, inner, content)
    failure.raise("the function of the widget '%s' must return a widget, not %s", kind.name, strict.show(wrong))
  end
  ---@cast inner neap.Widget
  widget.attach(self, inner, 1)
  local around = content and content[1]
  while around and around ~= inner[1] do
    around = around.parent
  end
  if content and not around then
    failure.raise("the second result of the function of the widget '%s' must be inside the first", kind.name)
  end
  widget.set_content(self, content)
  parts.inner, parts.built_in = inner, {}
  for _, child in ipairs(tree.content_of(self[1]).children) do
    parts.built_in[child.face] = true
  end
end

---Builds a widget's inside anew, with the children and the state that it has. If that fails, the old one stays.
---@param self neap.Widget
local function rebuild(self)
  local parts = widget.parts(self)
  local old, children, captured = data.merge(parts, {}), self:children(), state.capture(self)
  local problem = failure.attempt(nil, nil, build, self, parts)
  if problem then
    scope.dismiss(parts.life)
    parts.life, parts.mirrors = old.life, old.mirrors
    return failure.rethrow(problem)
  end
  for _, child in ipairs(children) do
    if not old.built_in[child] then widget.add(self, child) end
  end
  scope.dismiss(old.life)
  widget.destroy(old.inner)
  state.restore(self, captured)
end

---@param name string
---@param defaults table<string, any>
---@return table<string, Property>
local function properties_of(name, defaults)
  local properties = {}
  for key, default in pairs(defaults) do
    if values.common[key] or widget.methods[key] or widget.getters[key] then
      failure.raise("neap.ui.widget: '%s' cannot have a property '%s' of its own, since all widgets have it", name, key)
    end
    local function apply(self, value)
      local mirrored = widget.parts(self).mirrors[key]
      if mirrored then mirrored.value = value end
    end
    properties[key] = { default = data.copy(default), two_way = true, apply = apply }
  end
  return widget.prepare_kind({ name = name, properties = properties }).properties
end

---What tells whether a function has been edited.
---@param make any
---@return any
local function body_of(make) return type(make) == "function" and select(2, pcall(string.dump, make, true)) end

---@type DefinitionKind
local DEFINITION = {
  create = function(name, defaults, make)
    if kinds[name] then failure.raise("neap.ui.widget: there is already a widget named '%s'", name) end
    local kind = { name = name, layout = "stack", children = true, build = build, make = make, body = body_of(make) }
    kind.properties, kind.methods, kind.getters = properties_of(name, defaults), {}, {}
    kinds[name] = kind
    return function(spec)
      if spec ~= nil and not data.is_plain(spec) then
        failure.raise("%s: 'spec' must be a table, not %s", name, strict.show(spec))
      end
      return (widget.create(kind, spec))
    end
  end,
  revise = function(revision, name, defaults, make)
    revision.set(kinds[name], "properties", properties_of(name, defaults))
    revision.set(kinds[name], "make", make)
    revision.set(kinds[name], "body", false)
  end,
  remove = function(name, first)
    kinds[name] = nil
    return first
  end,
}

table.insert(definitions.after_reload, function(first)
  local edited, records = {}, {}
  for _, kind in pairs(kinds) do
    local body = body_of(kind.make)
    edited[kind], kind.body = body ~= kind.body, body
  end
  for _, record in pairs(tree.by_id) do
    if edited[record.kind] and record.is_built then records[#records + 1] = record end
  end
  table.sort(records, function(a, b) return a.id < b.id end)
  for _, record in ipairs(records) do
    if record.is_alive then first = failure.attempt(first, nil, rebuild, record.face) end
  end
  return first
end)

---@param name string
---@param defaults table<string, any>
---@param make function
---@return fun(spec?: table): neap.Widget
function authored.define(name, defaults, make) return (definitions.define(DEFINITION, name, defaults, make)) end

return authored
