-- Finding the assets and the prefab files that a spec names. It goes by the declared type `neap.Spec`, so a new key
-- needs nothing here.

local components = require("core.components")
local data = require("core.data")
local declared = require("declared")
local forms = require("prefabs.forms")
local native = require("native.assets")

require("scene.spawn")
local SPEC_FIELDS = declared.type("neap.Spec")

---The values of components have no types, so whatever is the path of an asset is taken for one. A scene is not: it is
---where an exit leads, and the first level would bring the whole game with it.
---@param text string
---@return boolean
local function is_likely_asset(text)
  if not text:find(".", 1, true) or text:find("%.scene%.toml$") then return false end
  local is_text, can_load = pcall(native.can_load, text)
  return is_text and can_load
end

---The type of what a table of some form has at `key`.
---@param form Form
---@param key any
---@return string?
local function type_at(form, key)
  if form.item and type(key) == "number" then return form.item end
  if form.is_spec then return key == "prefab" and "neap.Prefab" or SPEC_FIELDS[key] end
  for _, fields in ipairs(form.classes) do
    if fields[key] then return fields[key] end
  end
  return form.value
end

---@param ... neap.Prefab|nil Prefabs, and overrides.
---@return string[] paths Sorted.
---@return table<string, true> is_optional Those of them that only a component's overrides name.
return function(...)
  -- A form of false stands for a value with no type.
  local values, value_forms, seen, is_needed = {}, {}, {}, {}
  local function visit(value, form)
    if type(value) == "string" then
      local is_named = form and (form.is_spec or form.is_asset and value:find("[./]") and not value:find("^target:"))
      if is_named or not form and is_needed[value] == nil and is_likely_asset(value) then
        is_needed[value] = is_named and true or false
      end
    elseif type(value) == "table" and not seen[value] then
      seen[value], values[#values + 1], value_forms[#value_forms + 1] = true, value, form
    end
  end
  for index = 1, select("#", ...) do
    visit((select(index, ...)), forms["neap.Prefab"])
  end
  for index, value in ipairs(values) do
    local form = value_forms[index]
    if form and form.is_component then
      visit((select(2, components.unpack(value))), false)
    elseif data.is_plain(value) then
      for key, inner in next, value do
        local text = form and type_at(form, key)
        if text or not form then visit(inner, text and forms[text]) end
      end
    elseif form and form.is_asset then
      visit(value.path, form)
    end
  end
  local paths, is_optional = {}, {}
  for path, is_named in pairs(is_needed) do
    paths[#paths + 1], is_optional[path] = path, not is_named or nil
  end
  table.sort(paths)
  return paths, is_optional
end
