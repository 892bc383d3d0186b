-- The theme: named styles, made of the default ones and of each call of `ui.theme` that still stands.

local bit = require("bit")
local check = require("core.check")
local data = require("core.data")
local definitions = require("core.definitions")
local failure = require("core.failure")
local scope = require("core.scope")
local strict = require("core.strict")

local theme = {}

---The states that a style can have a look for. Of two that set the same property, the later one wins.
theme.STATES = { "checked", "selected", "open", "hover", "focused", "pressed", "dragged", "drop_target", "disabled" }
---@type table<string, integer>
theme.BITS = {}
for index, state in ipairs(theme.STATES) do
  theme.BITS[state] = bit.lshift(1, index - 1)
end

---The properties that a style may set.
---@type table<string, Property>
theme.properties = {}
---Restyles all widgets.
---@type fun()
theme.on_change = nil

---Values for properties, and others for each state that a widget can be in.
---@class neap.Style: neap.Look
---@field extends? string The name of a style whose values it starts from.
---@field hover? neap.Look Under the pointer.
---@field pressed? neap.Look
---@field focused? neap.Look
---@field disabled? neap.Look
---@field checked? neap.Look A toggle that is on.
---@field selected? neap.Look The chosen one of a list's or a menu's rows.
---@field open? neap.Look A drop-down whose menu shows.
---@field dragged? neap.Look
---@field drop_target? neap.Look Under something that can be dropped on it.

---@class neap.ThemeOptions
---@field default_scale? neap.Positive Multiplies the lengths and font sizes of the default styles.

local NONE, STYLES, SCALE = {}, 5, 6
local MAX_EXTENDS, LONGEST = 16, 1e9

local defaults = require("ui.default_theme")
---The handles of the calls that stand, oldest first.
---@type table[]
local layers = {}
---@type table<string, table>
local styles = defaults
---By kind, style and mask of states.
local sheets = setmetatable({}, { __mode = "k" })

---A new table with the fields of `over`, and the others of `base`.
---@param base table?
---@param over table
---@return table
local function lay(base, over)
  local result = data.merge(base or {}, NONE)
  for key, value in pairs(over) do
    result[key] = theme.BITS[key] and lay(result[key], value) or value
  end
  return result
end

---@param base table<string, table>
---@param over table<string, table>
---@return table<string, table>
local function overlay(base, over)
  local result = data.merge(base, NONE)
  for name, style in pairs(over) do
    result[name] = lay(base[name], style)
  end
  return result
end

---@param new table<string, table>
local function take_on(new)
  styles, sheets = new, setmetatable({}, { __mode = "k" })
  definitions.when_final(function(first) return failure.attempt(first, nil, theme.on_change) end)
end

---The properties whose numbers are in screen units.
local LENGTHS = {}
for name in
  (
    "width height min_width min_height max_width max_height margin padding gap radius border_width "
    .. "ring_width shadow font_size bar_width"
  ):gmatch("%S+")
do
  LENGTHS[name] = true
end

---A copy of styles, or of what is in them, with its lengths multiplied.
---@param value any
---@param factor number
---@param is_length? boolean
---@return any
local function scaled(value, factor, is_length)
  if is_length and type(value) == "number" then return math.min(value * factor, LONGEST) end
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = scaled(item, factor, is_length or LENGTHS[key])
  end
  return copy
end

---What all the layers come to: their styles, and the newest scale of the default ones.
---@type table<string, table>, number?
local layered, default_scale = {}, nil

---@param layer table
local function add_layer(layer)
  layered, default_scale = overlay(layered, layer[STYLES]), layer[SCALE] or default_scale
end

local function take_on_layers()
  local base = default_scale and scaled(defaults, default_scale) or defaults
  take_on(overlay(base, layered))
end

local function rebuild()
  layered, default_scale = {}, nil
  for _, layer in ipairs(layers) do
    add_layer(layer)
  end
  take_on_layers()
end

---@param sheet table
---@param name string?
---@param mask integer
---@param depth integer
local function pour(sheet, name, mask, depth)
  local style = styles[name]
  if not style or depth > MAX_EXTENDS then return end
  pour(sheet, style.extends, mask, depth + 1)
  for key, value in pairs(style) do
    if key ~= "extends" and not theme.BITS[key] then sheet[key] = value end
  end
  for _, state in ipairs(theme.STATES) do
    for key, value in pairs(bit.band(mask, theme.BITS[state]) ~= 0 and style[state] or NONE) do
      sheet[key] = value
    end
  end
end

---The values for a widget of a kind, with a style, in some states. The table is shared.
---@param kind WidgetKind
---@param name string?
---@param mask integer
---@param variant string? A style that goes between the kind's and its own.
---@return table<string, any>
function theme.sheet(kind, name, mask, variant)
  local family = variant or kind
  sheets[family] = sheets[family] or {}
  local by_mask = sheets[family][name or ""] or {}
  if by_mask[mask] then return by_mask[mask] end
  local sheet = data.merge(kind.defaults or {}, NONE)
  pour(sheet, kind.name, mask, 1)
  pour(sheet, variant, mask, 1)
  pour(sheet, name, mask, 1)
  sheets[family][name or ""], by_mask[mask] = by_mask, sheet
  return sheet
end

---What a widget without a parent inherits.
---@return table<string, any>
function theme.base() return styles.default end

---Raises unless the theme has a style.
---@param name string
function theme.check_name(name)
  if not styles[name] then failure.raise("the theme has no style '%s'%s", name, strict.hint(name, styles)) end
end

---@param path string
---@param look any
---@param is_style boolean
local function check_look(path, look, is_style)
  if not data.is_plain(look) then
    failure.raise("neap.ui.theme: '%s' must be a table, not %s", path, strict.show(look))
  end
  for key, value in pairs(look) do
    local property, place = theme.properties[key], ("%s.%s"):format(path, tostring(key))
    if is_style and theme.BITS[key] then
      check_look(place, value, false)
    elseif property or is_style and key == "extends" then
      local problem = check.explain(place, property and property.type or "string", value)
      if problem then failure.raise("neap.ui.theme: %s", problem) end
      if property and property.verify then property.verify(value) end
    else
      local hint = strict.hint(key, theme.properties, is_style and theme.BITS or NONE, { extends = is_style or nil })
      failure.raise("neap.ui.theme: the style '%s' cannot set '%s'%s", path, tostring(key), hint)
    end
  end
end

---@param all table<string, table>
---@param name string
local function check_extends(all, name)
  local current = name
  for _ = 1, MAX_EXTENDS do
    local base = all[current].extends
    if not base then return end
    if not all[base] then
      failure.raise("neap.ui.theme: '%s' extends '%s', which is no style%s", current, base, strict.hint(base, all))
    end
    current = base
  end
  failure.raise("neap.ui.theme: '%s' extends itself, or more than %d styles in a row", name, MAX_EXTENDS)
end

local Layer = scope.handle_class("a theme", {
  stop = function(layer, first)
    for index = #layers, 1, -1 do
      if layers[index] == layer then table.remove(layers, index) end
    end
    return failure.attempt(first, nil, rebuild)
  end,
})

---@param given table<string, table>
---@param scale? number
---@return neap.Handle
function theme.set(given, scale)
  for name, style in pairs(given) do
    if type(name) ~= "string" then failure.raise("neap.ui.theme: a style's name cannot be %s", strict.show(name)) end
    check_look(name, style, true)
  end
  given = data.copy(given)
  local layer, new =
    setmetatable({ "running", false, false, false, given, scale or false }, Layer), overlay(styles, given)
  for name in pairs(given) do
    check_extends(new, name)
  end
  layers[#layers + 1] = layer
  add_layer(layer)
  scope.adopt(scope.ambient, layer)
  take_on_layers()
  return layer
end

return theme
