-- Bringing an edited value to a live node, part or component, unless play has changed it.

local assets = require("core.assets")
local components = require("core.components")
local data = require("core.data")
local defaults = require("core.defaults")
local fields = require("scene.fields")
local models = require("models.spec")
local native = require("native.scene")

local values = {}

local is_equal, is_record = defaults.is_equal, defaults.is_record

---What a node has where its spec says nothing.
-- stylua: ignore
local UNSET = {
  x = 0, y = 0, rotation = 0, scale_x = 1, scale_y = 1, alpha = 1, z_index = 0, time_scale = 1,
  z = 0, pitch = 0, yaw = 0, scale_z = 1,
  visible = true, active = true, paused = false, y_sort = false, interpolate = false,
}

---The keys at which two tables differ, in order.
---@param old table
---@param new table
---@param ignored? table<any, true>
---@return any[]
function values.edited_keys(old, new, ignored)
  local keys = {}
  ignored = ignored or {}
  for key, value in next, old do
    if not ignored[key] and not is_equal(value, new[key]) then keys[#keys + 1] = key end
  end
  for key in next, new do
    if not ignored[key] and old[key] == nil then keys[#keys + 1] = key end
  end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  return keys
end

---Brings edits to the fields of `live` that still have their old value. Records go field by field.
---@param live table
---@param old table
---@param new table
---@param initial? table How the old values read back, if not as they were written.
local function follow(live, old, new, initial)
  for _, key in ipairs(values.edited_keys(old, new)) do
    local value, was = rawget(live, key), (initial or old)[key]
    if is_record(value) and is_record(old[key]) and is_record(new[key]) and is_record(was) then
      follow(value, old[key], new[key], was)
    elseif is_equal(value, was) then
      rawset(live, key, data.copy(new[key]))
    end
  end
end

---A part reads a colour back as numbers, a path as an asset and nothing as its default. So the way to tell whether
---a field still has its old value is to give it that value, and compare.
---@param view table
---@param key string
---@param old any
---@param new any
local function edit_field(view, key, old, new)
  local live = view[key]
  if type(live) == "table" and not data.is_plain(live) and is_record(old or {}) and is_record(new or {}) then
    -- It is a view too, as a material's uniforms are.
    for _, inner in ipairs(values.edited_keys(old or {}, new or {})) do
      edit_field(live, inner, (old or {})[inner], (new or {})[inner])
    end
    return
  end
  -- A word or a path that reads back as another has been changed, and trying the old one might restart something, such
  -- as a clip.
  if getmetatable(live) == "an asset" and type(old) == "string" then
    if live == assets.handle(old) then view[key] = new end
    return
  end
  if type(live) == "string" and type(old) == "string" and live ~= old then return end
  if not is_equal(live, old) then view[key] = old end
  local initial = view[key]
  if is_equal(live, initial) then
    live = new
  elseif is_record(live) and is_record(initial) and is_record(new) then
    follow(live, is_record(old) and old or {}, new, initial)
  end
  view[key] = live
end

---@param view table
---@return table
local function read_all(view)
  local read = {}
  for field, value in pairs(view) do
    read[field] = value
  end
  return read
end

---Edits a part whose fields cannot change one by one, by making it anew with what play has changed.
---@param node neap.Node
---@param key string
---@param live table Its fields before the edit.
---@param old table
---@param new table
local function replace_part(node, key, live, old, new)
  local set = fields.setters[key]
  set(node[0], old)
  local changed = values.edited_keys(read_all(node[key]), live)
  set(node[0], new)
  for _, field in ipairs(changed) do
    -- A field that is read-only, or that does not fit the new part, takes the edit.
    pcall(function() node[key][field] = live[field] end)
  end
end

---@param node neap.Node
---@param key string
---@param old table|false|nil
---@param new table|false|nil
local function edit_part(node, key, old, new)
  local view = node[key]
  if not new then return old and view and fields.setters[key](node[0], nil) end
  if not view then return not old and fields.setters[key](node[0], new) end
  if not old then
    -- Play gave the node this part, or another part did, as an animation gives a sprite. It takes what fits.
    for _, field in ipairs(values.edited_keys({}, new)) do
      pcall(edit_field, view, field, nil, new[field])
    end
    return
  end
  local live = read_all(view)
  for _, field in ipairs(values.edited_keys(old, new)) do
    if not pcall(edit_field, view, field, old[field], new[field]) then
      return replace_part(node, key, live, old, new)
    end
  end
end

---A spec that has a scale for each axis in place of `scale`.
---@param spec table
---@return table
function values.by_axis(spec)
  if not spec.scale then return spec end
  local spread = data.merge({ scale_x = spec.scale, scale_y = spec.scale, scale_z = spec.scale }, spec)
  spread.scale = nil
  return spread
end

---Brings the edit of one key of its spec to a node.
---@param node neap.Node
---@param key string
---@param old any
---@param new any
function values.edit_node(node, key, old, new)
  if not node.alive then return end
  if key == "model" then
    old, new = models.written_out(old), models.written_out(new)
  end
  if type(old) == "table" or type(new) == "table" then return edit_part(node, key, old, new) end
  if old == nil then old = UNSET[key] end
  if new == nil then new = UNSET[key] end
  local live = node[key]
  -- The field reads as the layer that the node inherits.
  if key == "layer" then live = select(5, native.settings(node[0])) end
  if live == old then node[key] = new end
end

---Brings edited overrides to a component.
---@param instance table
---@param old table
---@param new table
function values.edit_component(instance, old, new)
  local kind = components.kind_of(instance) --[[@as Kind]]
  local before, after = data.merge(kind.defaults, old), data.merge(kind.defaults, new)
  if instance.enabled == (old.enabled ~= false) then instance.enabled = new.enabled ~= false end
  before.enabled, after.enabled = nil, nil
  follow(instance, before, after)
  defaults.unpin(instance)
  for key, value in next, new do
    defaults.note_override(instance, key, kind.defaults[key], value)
  end
end

return values
