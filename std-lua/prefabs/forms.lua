-- What a declared type lets a file hold, so that a new key of `neap.Spec` needs nothing here.

local check = require("core.check")
local declared = require("declared")

---@class Form
---@field text string The type, without its `?`.
---@field classes table<string, string>[] The fields of each table of options that it may be.
---@field item? string The type of its items, if it may be a list.
---@field key? string The type of its keys, if it may be a map.
---@field value? string The type of that map's values.
---@field is_spec? boolean
---@field is_component? boolean
---@field is_asset? boolean

local FLAGS = {
  ["neap.Spec"] = "is_spec",
  ["neap.ComponentSpec"] = "is_component",
  ["neap.Asset"] = "is_asset",
}

---@param text string
---@param form Form
local function survey(text, form)
  text = text:gsub("%?$", "")
  local parts = check.split(text, "|")
  if #parts > 1 then
    for _, part in ipairs(parts) do
      survey(part, form)
    end
  elseif FLAGS[text] then
    form[FLAGS[text]] = true
  elseif text:find("%[%]$") then
    form.item = text:sub(1, -3)
  elseif text:find("^%b()$") then
    survey(text:sub(2, -2), form)
  elseif text:find("^table%b<>$") then
    form.key, form.value = unpack(check.split(text:sub(7, -2), ","))
  elseif text:find("^neap%.") and not check.is_defined(text) then
    local declaration = declared.type(text)
    if type(declaration) == "string" then return survey(declaration, form) end
    table.insert(form.classes, declaration)
  end
end

---@type table<string, Form>
local forms = setmetatable({}, {
  __index = function(known, text)
    local form = { text = text:gsub("%?$", ""), classes = {} }
    survey(text, form)
    known[text] = form
    return form
  end,
})

return forms
