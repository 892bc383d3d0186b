-- Which editor a value gets, from its declared type if it has one, and else from what it is now.

local check = require("core.check")
local color = require("core.color")
local data = require("core.data")
local declared = require("declared")
local literal = require("inspector.objects.literal")

local editors = {}

---As `Editor` in host/inspector/src/editors.rs.
---@class Editor
---@field kind "fixed"|"node"|"flag"|"number"|"numbers"|"color"|"choice"|"text"|"code"
---@field [string] any

---What a type admits: its words, and the names of its other members with those that their aliases lead to.
---@alias Admitted { words: string[], [string]: true }

---@type table<string, Admitted>
local admitted_by = {}

---@param text string
---@param found Admitted
local function gather(text, found)
  if text:find("%?$") then found["nil"] = true end
  for _, part in ipairs(check.split(text:gsub("%?$", ""):gsub("^%((.*)%)$", "%1"), "|")) do
    local alias = not found[part] and part:find("^neap%.%w+$") and declared.type(part)
    found[part], found.words[#found.words + 1] = true, part:match('^"(.*)"$')
    if type(alias) == "string" then gather(alias, found) end
  end
end

---@param text? string
---@return Admitted
function editors.admitted(text)
  text = text or "any"
  if not admitted_by[text] then
    admitted_by[text] = { words = {} }
    gather(text, admitted_by[text])
  end
  return admitted_by[text]
end

---@param value neap.Color
---@return integer[]
local function bytes_of(value)
  local bytes = { color.unpack(value) }
  for index, channel in ipairs(bytes) do
    bytes[index] = math.floor(math.min(math.max(channel, 0), 1) * 255 + 0.5)
  end
  return bytes
end

---@param value any
---@return boolean
local function is_vector(value)
  if not data.is_plain(value) or #value < 2 or #value > 4 then return false end
  for key, item in next, value do
    if type(key) ~= "number" or key > #value or not check.is_finite(item) then return false end
  end
  return true
end

---@param value any
---@return boolean
local function is_line(value)
  return type(value) == "string" and #value <= 1000 and not value:find("%c") and require("lib.utf8").len(value) ~= nil
end

---Nil for a value that cannot be edited.
---@param value any
---@param type_name? string
---@return Editor?
function editors.choose(value, type_name)
  local admits = editors.admitted(type_name)
  if type_name and getmetatable(value) == "an asset" then value = value.path end
  if (admits["neap.Color"] or not type_name and type(value) == "string") and color.is_valid(value) then
    return { kind = "color", rgba = bytes_of(value) }
  elseif type(value) == "boolean" or value == nil and admits.boolean then
    return { kind = "flag", value = value }
  elseif check.is_finite(value) then
    local range = type_name and check.range_of(type_name) or {}
    local is_whole = admits.integer and not admits.number
    return { kind = "number", value = value, low = range[1], high = range[2], is_whole = is_whole }
  elseif admits.words[1] and not admits.string and (value == nil or type(value) == "string") then
    return { kind = "choice", value = value, words = admits.words }
  elseif is_line(value) or value == nil and admits.string then
    return { kind = "text", value = value }
  elseif is_vector(value) then
    return { kind = "numbers", values = value }
  end
  local code = literal.of(value)
  return code and { kind = "code", text = code }
end

return editors
