-- Templates with placeholders, and colour tags in them. Only a template is searched for tags, never a value.

local color = require("core.color")
local data = require("core.data")
local failure = require("core.failure")

local markup = {}

local NO_VALUES = {}

---A text's plain pieces, with a placeholder's name between each two. `{name}` is a placeholder, `{{` and `}}` are
---one brace each, and any other brace is itself.
---@param text string
---@return string[]
function markup.parse(text)
  local pieces, plain, at = {}, {}, 1
  for position in text:gmatch("()[{}]") do
    local brace = position --[[@as integer]]
    if brace >= at then
      local name, after = text:match("^{([%w_\128-\255]+)}()", brace)
      if name then
        plain[#plain + 1] = text:sub(at, brace - 1)
        pieces[#pieces + 1] = table.concat(plain)
        pieces[#pieces + 1], plain, at = name, {}, after
      elseif text:byte(brace) == text:byte(brace + 1) then
        plain[#plain + 1], at = text:sub(at, brace), brace + 2
      end
    end
  end
  pieces[#pieces + 1] = table.concat(plain) .. text:sub(at)
  return pieces
end

---@param name string
---@param values? table
---@return any
function markup.value(name, values) return (values or NO_VALUES)[name:find("^%d+$") and tonumber(name) or name] end

---Adds the spans of one plain piece. `[[` is one bracket. What only looks like a tag is text, so that a translator's
---slip is seen, and stops nothing.
---@param spans neap.TextSpan[]
---@param piece string
---@param open neap.Color[] The colours of the tags that are open, outermost first.
---@param colors table<string, neap.Color>
local function add_piece(spans, piece, open, colors)
  local at = 1
  local function add(upto)
    if upto >= at then spans[#spans + 1] = { text = piece:sub(at, upto), color = open[#open] } end
  end
  for position in piece:gmatch("()%[") do
    local bracket = position --[[@as integer]]
    if bracket >= at then
      local name, after = piece:match("^%[color=([#%w_]+)%]()", bracket)
      local tint = name and (colors[name] or color.is_valid(name) and name)
      if tint then
        add(bracket - 1)
        open[#open + 1], at = tint, after
      elseif open[1] and piece:find("^%[/color%]", bracket) then
        add(bracket - 1)
        open[#open], at = nil, bracket + #"[/color]"
      elseif piece:find("^%[%[", bracket) then
        add(bracket)
        at = bracket + 2
      end
    end
  end
  add(#piece)
end

---@param spans neap.TextSpan[]
---@param value any A list of spans keeps its own colours.
---@param tint? neap.Color
local function add_value(spans, value, tint)
  ---@type any[]
  local parts = data.is_plain(value) and value or { tostring(value) }
  for _, span in ipairs(parts) do
    local is_table = type(span) == "table"
    spans[#spans + 1] = { text = tostring(is_table and span.text or span), color = is_table and span.color or tint }
  end
end

---@param pieces string[] From `parse`.
---@param values? table
---@param colors? table<string, neap.Color>
---@param title string Begins the message about a missing value.
---@return neap.TextSpan[]
function markup.spans(pieces, values, colors, title)
  local spans, open = {}, {}
  for place = 1, #pieces, 2 do
    add_piece(spans, pieces[place], open, colors or NO_VALUES)
    local name = pieces[place + 1]
    if name then
      local value = markup.value(name, values)
      if value == nil then failure.raise("%s needs a value for {%s}", title, name) end
      add_value(spans, value, open[#open])
    end
  end
  return spans
end

---The characters of a text, without its colours.
---@param text neap.RichText
---@return string
function markup.plain(text)
  if type(text) ~= "table" then return tostring(text) end
  local parts = {}
  for index, span in ipairs(text) do
    parts[index] = type(span) == "table" and span.text or span
  end
  return table.concat(parts)
end

return markup
