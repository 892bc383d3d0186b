-- A sheet is an outline of rows, each with a name and an editor. Making one runs none of the game's code.

local behaviour = require("core.behaviour")
local declared = require("declared")
local editors = require("inspector.objects.editors")
local literal = require("inspector.objects.literal")
local locals = require("core.locals")
local strict = require("core.strict")

local sheet = {}

local MOST_ROWS, MOST_DEPTH = 5000, 32
---Of one table or owner.
sheet.MOST_ENTRIES = 200

---As `Row` in host/inspector/src/sheet.rs.
---@class SheetRow
---@field name string
---@field key? string Tells it from the other rows, also in later frames. Its name by default.
---@field place? string Lua that can be assigned to. `selected` at its start stands for the selected node.
---@field editor? Editor
---@field doc? string
---@field is_optional? boolean
---@field is_open? boolean Nil if it has nothing under it.
---@field depth? integer

---@class Sheet
---@field rows SheetRow[]
---@field flipped table<string, true> The keys of the rows that have been opened or closed by hand.
---@field keys string[] Of the rows that the next one is under.

---@param flipped? string[]
---@return Sheet
function sheet.new(flipped)
  local self = { rows = {}, flipped = {}, keys = {} }
  for _, key in ipairs(flipped or {}) do
    self.flipped[key] = true
  end
  return self
end

---@param text string
---@return Editor
function sheet.fixed(text) return { kind = "fixed", text = text:sub(1, 300) } end

---@param self Sheet
---@param row SheetRow
---@param fill? fun() Adds the rows that are under it, if it is open.
function sheet.add(self, row, fill)
  local depth = #self.keys
  if #self.rows >= MOST_ROWS then return end
  row.name, row.depth = row.name:sub(1, 100), depth
  row.key = (self.keys[depth] or "") .. "/" .. (row.key or row.name):gsub("[\128-\255]", string.byte)
  self.rows[#self.rows + 1] = row
  if not fill or depth == MOST_DEPTH then return end
  row.is_open = (row.is_open or false) ~= (self.flipped[row.key] or false)
  if not row.is_open then return end
  self.keys[depth + 1] = row.key
  fill()
  self.keys[depth + 1] = nil
end

---@param self Sheet
---@param count integer
function sheet.add_rest(self, count)
  if count > 0 then sheet.add(self, { name = "...", editor = sheet.fixed(("%d more"):format(count)) }) end
end

---@param value any
---@return Editor
function sheet.unchangeable(value)
  if getmetatable(value) == "a node" and value[0] then
    local nodes = require("inspector.objects.nodes")
    return { kind = "node", id = nodes.id(value), text = nodes.title(value[0]) }
  end
  return sheet.fixed(getmetatable(value) == "an asset" and value.path or literal.of(value) or locals.preview(value))
end

---Whether the raw fields of a table are not what a script sees.
---@param value table
---@return boolean
local function is_opaque(value)
  local class = debug.getmetatable(value)
  return class ~= nil and rawget(class, "__show") ~= nil and not rawget(class, "__is_public_scope")
end

---@param a any
---@param b any
---@return boolean
local function goes_before(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  if type(a) == "number" or type(a) == "string" then return a < b end
  return ("%p"):format(a) < ("%p"):format(b)
end

---A row for each entry of a table, which has no declared type.
---@param self Sheet
---@param entries table
---@param place? string Of the table, if it can be changed.
---@param are_copies? boolean Whether tables in it can only be replaced whole.
function sheet.add_entries(self, entries, place, are_copies)
  local keys, count = {}, 0
  for key in next, entries do
    if key ~= behaviour.INDEX then count = count + 1 end
    if key ~= behaviour.INDEX and count <= sheet.MOST_ENTRIES then keys[count] = key end
  end
  table.sort(keys, goes_before)
  for _, key in ipairs(keys) do
    local value, code = rawget(entries, key), type(key) ~= "table" and literal.of(key)
    local step = literal.is_name(key) and "." .. key or code and ("[%s]"):format(code)
    local row = { name = step and step:gsub("^%.", "") or ("[%s %p]"):format(strict.show(key), key) }
    local inner, opens = place and step and place .. step or nil, type(value) == "table" and not are_copies
    opens = opens and not is_opaque(value) and next(value) ~= nil
    row.editor = inner and not opens and editors.choose(value) or nil
    row.place, row.editor = row.editor and inner, row.editor or sheet.unchangeable(value)
    sheet.add(self, row, opens and function() sheet.add_entries(self, value, inner) end or nil)
  end
  sheet.add_rest(self, count - #keys)
end

---The rows of a manager's or a component's data.
---@param self Sheet
---@param instance table
---@param place? string
function sheet.add_behaviour(self, instance, place)
  local fields = require("neap").fields(instance)
  fields.enabled = instance.enabled
  sheet.add_entries(self, fields, place)
end

---A field of a declared class, or one of its functions with the type of its first result.
---@alias Member { name: string, type: string, doc: string, is_function: boolean? }

---@type table<string, Member[]>
local members_of = setmetatable({}, {
  __index = function(known, class)
    known[class] = declared.members(class)
    return known[class]
  end,
})
sheet.members_of = members_of

---The classes of objects that a field only refers to. Any other object is a part of the one that has it.
local LINKED = { ["neap.Node"] = true, ["neap.Asset"] = true, ["neap.Handle"] = true }

---The row of one declared field of an engine's object, unless that cannot be read now.
---@param self Sheet
---@param object table
---@param member Member
---@param place string Of the object.
---@param is_settable boolean
---@return SheetRow?
function sheet.add_member(self, object, member, place, is_settable)
  local is_read, value = pcall(function() return object[member.name] end)
  if not is_read then return nil end
  local row, inner = { name = member.name, doc = member.doc }, place .. "." .. member.name
  if type(value) == "table" and is_opaque(value) and (member.type == "any" or member.type:find("^table<")) then
    -- A view of the host's data, such as a material's uniforms.
    row.is_open = true
    sheet.add(self, row, function() sheet.add_entries(self, select(2, pairs(value)), inner, true) end)
    return row
  end
  local class = member.type:match("^neap%.%w+")
  if class and not LINKED[class] and type(value) == "table" and is_opaque(value) and members_of[class][1] then
    sheet.add(self, row, function() sheet.add_declared(self, value, class, inner) end)
    return row
  end
  row.editor = is_settable and editors.choose(value, member.type) or nil
  row.place, row.editor = row.editor and inner, row.editor or sheet.unchangeable(value)
  row.is_optional = row.place and editors.admitted(member.type)["nil"]
  sheet.add(self, row)
  return row
end

---The rows of an engine's object, by its declared class.
---@param self Sheet
---@param object table
---@param class string
---@param place string
function sheet.add_declared(self, object, class, place)
  local setters = rawget(debug.getmetatable(object) or {}, "__setters")
  for _, member in ipairs(members_of[class]) do
    local is_settable = not setters or setters[member.name] ~= nil
    if not member.is_function then sheet.add_member(self, object, member, place, is_settable) end
  end
end

return sheet
