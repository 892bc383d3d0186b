-- Turning a prefab or scene file into a spec, whose format docs/prefabs.md describes.
--
-- The spec has the files that it names written out, and two keys beyond `neap.Spec`: `source` is the file that
-- a node is laid over, and `links` has the names that stand for nodes, by part and field.

local check = require("core.check")
local components = require("core.components")
local data = require("core.data")
local declared = require("declared")
local file_of = require("native.assets").file_of
local forms = require("prefabs.forms")
local fs = require("native.fs").public
local spawn = require("scene.spawn")
local strict = require("core.strict")

local reader = {}

local VERSION = 1
local SPEC_FIELDS = declared.type("neap.Spec")
local COMPONENT_FIELDS = { module = "string", overrides = "table<string, any>?", name = "string?", mount = "string?" }

---One pass over one file.
---@class Reading
---@field path string
---@field file { root: table, lines: table<table, table<any, integer>> }
---@field nested fun(path: string): neap.Spec?, string? Another file's spec, or why not: "" if that file has said so.
---@field component fun(module: string): Kind, table<string, any>? With its defaults, if they are known. It raises.
---@field note_text? fun(text: string): string? What is wrong with a string among a component's overrides.
---@field is_in_part? boolean Whether it is in a spec that a part holds, which that part spawns as a script would.
---@field problems { line: integer, text: string }[]
---@field nodes { spec: neap.Spec, written: table, line: integer }[] Those that the file itself describes.

---@param reading Reading
---@param line integer
---@param format string
---@param ... any
---@return nil
function reader.refuse(reading, line, format, ...)
  table.insert(reading.problems, { line = line, text = format:format(...) })
end
local refuse = reader.refuse

---An error's message, without the script's line that `failure.raise` put before it.
---@param message any
---@return string
function reader.unblamed(message)
  local caller = require("core.failure").caller()
  message = tostring(message)
  return caller and message:sub(1, #caller + 2) == caller .. ": " and message:sub(#caller + 3) or message
end

---@param reading Reading
---@param value any
---@param text string A type.
---@param name string
---@param line integer
---@return boolean
local function fits(reading, value, text, name, line)
  local problem = check.explain(name, text, value)
  if problem then refuse(reading, line, "%s", problem) end
  return not problem
end

---@param reading Reading
---@param line integer
---@param name string
---@param hint string
local function refuse_key(reading, line, name, hint)
  refuse(reading, line, "unknown key '%s'%s", strict.show(name):sub(2, -2), hint)
end

local read_value, read_node

---Whether a value stands for a node. In a field that takes a flag too, such as `destroys`, only a name does.
---@param form Form
---@param value any
---@return boolean
local function is_link(form, value)
  return form.text == "neap.Node" or form.text == "boolean|neap.AnyNode" and type(value) == "string"
end

---Reads a table of options. With `links`, a field that takes a node may have a node's name.
---@param reading Reading
---@param written table
---@param fields table<string, string>
---@param prefix string Goes before its keys in messages.
---@param links? table<string, string>
---@return table
local function read_fields(reading, written, fields, prefix, links)
  local read, lines = {}, reading.file.lines[written]
  for key, value in next, written do
    if not fields[key] then
      local is_override = fields == COMPONENT_FIELDS and not strict.hint(key, fields):find("^; did")
      local hint = is_override and "; a component's own values go under 'overrides'"
        or links and SPEC_FIELDS[key] and "; a node's own keys go above its first [table]"
        or strict.hint(key, fields)
      refuse_key(reading, lines[key], prefix .. key, hint)
    elseif links and is_link(forms[fields[key]], value) then
      links[key] = fits(reading, value, "string", prefix .. key, lines[key]) and value or nil
    else
      read[key] = read_value(reading, value, forms[fields[key]], prefix .. key, lines[key])
    end
  end
  return read
end

---@param reading Reading
---@param written any
---@param name string
---@param line integer
---@return table?
local function read_component(reading, written, name, line)
  local lines, before = reading.file.lines, #reading.problems
  local entry = { module = written }
  if type(written) == "table" and written[1] == nil then
    entry, line = read_fields(reading, written, COMPONENT_FIELDS, name .. "."), lines[written].module or line
    if written.module == nil then return refuse(reading, line, "'%s' needs a 'module'", name) end
  elseif type(written) ~= "string" then
    return refuse(reading, line, "'%s' must be a module's name or a table, not %s", name, strict.show(written))
  end
  if #reading.problems > before then return nil end
  local ok, kind, defaults = pcall(reading.component, entry.module)
  if not ok then return refuse(reading, line, "%s", reader.unblamed(kind)) end
  for key, value in next, entry.overrides or {} do
    local at = lines[written.overrides][key]
    local problem = reading.note_text and type(value) == "string" and reading.note_text(value)
    if key == "enabled" then
      fits(reading, value, "boolean", key, at)
    elseif defaults and defaults[key] == nil then
      refuse(reading, at, "'%s' has no default '%s' to override%s", entry.module, key, strict.hint(key, defaults))
    elseif problem then
      refuse(reading, at, "%s", problem)
    end
  end
  local options = (entry.name or entry.mount) and { name = entry.name, mount = entry.mount }
  return components.configure(kind, entry.overrides, options)
end

---@param reading Reading
---@param path string
---@param line integer
---@return neap.Spec?
local function read_nested(reading, path, line)
  local spec, why = reading.nested(path)
  if not spec then refuse(reading, line, "%s", why) end
  return spec
end

---@param reading Reading
---@param written any
---@param form Form
---@param name string
---@param line integer
---@param links? table<string, string>
---@return any
function read_value(reading, written, form, name, line, links)
  local is_table, before, value = type(written) == "table", #reading.problems, written
  local is_list = is_table and (written[1] ~= nil or next(written) == nil and form.item ~= nil)
  if form.is_component then return (read_component(reading, written, name, line)) end
  if form.is_spec and is_table and not is_list then return (read_node(reading, written, name .. ".", line)) end
  if is_list and form.item or is_table and not is_list and form.value then
    local item, lines = forms[is_list and form.item or form.value], reading.file.lines[written]
    value = {}
    for key, entry in next, written do
      -- TOML's keys are all strings.
      local own_key = not is_list and check.explain(name, form.key, key) and tonumber(key) or key
      value[own_key] = read_value(reading, entry, item, (is_list and "%s[%s]" or "%s.%s"):format(name, key), lines[key])
    end
    if item.is_component or item.is_spec then return value end
  elseif is_table and not is_list and #form.classes == 1 and not form.value then
    value = read_fields(reading, written, form.classes[1], name .. ".", links)
  elseif type(written) == "string" and form.is_spec then
    read_nested(reading, written, line)
  elseif type(written) == "string" and form.is_asset and written:find("[./]") then
    local file = file_of(written)
    local ok, exists = pcall(fs.exists, file)
    if not ok or not exists then
      refuse(reading, line, "%s", reader.unblamed(ok and select(2, fs.read(file)) or exists))
    end
  end
  if form.item and is_table and not is_list and form.text:find("^neap%.%a+%[%]$") then
    return refuse(reading, line, "'%s' must be a list: begin each entry with [[%s]]", name, (name:gsub("%b[]", "")))
  end
  return #reading.problems == before and fits(reading, value, form.text, name, line) and value
end

---@param reading Reading
---@param written table
---@param prefix string
---@param line integer
---@return neap.Spec
function read_node(reading, written, prefix, line)
  local spec, lines, base, is_in_part = {}, reading.file.lines[written], nil, reading.is_in_part
  for key, value in next, written do
    local form = SPEC_FIELDS[key] and forms[SPEC_FIELDS[key]]
    if key == "parent" then
      refuse(reading, lines[key], "a file cannot give 'parent'; give it in the overrides of whatever spawns the file")
    elseif key == "prefab" then
      base = fits(reading, value, "string", prefix .. key, lines[key]) and read_nested(reading, value, lines[key])
    elseif form then
      local links = not is_in_part and {} or nil
      reading.is_in_part = is_in_part or key ~= "children"
      spec[key] = read_value(reading, value, form, prefix .. key, lines[key], links)
      reading.is_in_part = is_in_part
      if links and next(links) then spec.links = data.merge(spec.links, { [key] = links }) end
    elseif key ~= "version" or prefix ~= "" then
      refuse_key(reading, lines[key], prefix .. key, strict.hint(key, SPEC_FIELDS))
    end
  end
  if is_in_part then spec.prefab = written.prefab end
  if is_in_part or reading.problems[1] then return spec end
  for index, child in ipairs(spec.children or {}) do
    if type(child) == "string" then
      spec.children[index] = data.merge(reading.nested(child), { source = child })
      table.insert(
        reading.nodes,
        { spec = spec.children[index], written = {}, line = reading.file.lines[written.children][index] }
      )
    end
  end
  if base then
    spec.source = written.prefab
    spec = spawn.lay_over(base, spec)
  end
  table.insert(reading.nodes, { spec = spec, written = written, line = line })
  return spec
end

---The spec that a file describes. It is of no use if `reading.problems` has gained any.
---@param reading Reading
---@return neap.Spec
function reader.read(reading)
  local root = reading.file.root
  if root.version == nil or root.version == VERSION then return (read_node(reading, root, "", 1)) end
  local line = reading.file.lines[root].version
  refuse(reading, line, "'version' is %s, and this Neap reads version %d", strict.show(root.version), VERSION)
  return {}
end

return reader
