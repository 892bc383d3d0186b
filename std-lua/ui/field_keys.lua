-- What the keyboard does in a text field. The habits of macOS and of other systems work side by side.

local editor = require("ui.field_editor")
local input = require("native.input").public
local native = require("native.text")
local view = require("ui.field_view")

local field_keys = {}

---Puts text in place of the selection.
---@param self neap.Widget
---@param text string
---@param run? string Edits of one run are undone together.
function field_keys.insert(self, text, run)
  editor.insert(view.parts(self).editor, native.clean(text, self.multiline), self.max_length, run)
end

---A password is one word, so that its spaces do not show.
---@param self neap.Widget
---@param draft Editor
---@param is_forward boolean
---@return integer
local function word_edge(self, draft, is_forward)
  if self.password then return is_forward and #draft.text or 0 end
  return (native.word_edge(draft.text, draft.at, is_forward))
end

---The start and end of the caret's line, and whether it runs right to left.
---@param self neap.Widget
---@param draft Editor
---@return integer, integer, boolean
local function line_of(self, draft)
  view.write(self)
  local from, to, is_rtl = native.line(view.to_shown(self, draft.at), draft.trails)
  return view.from_shown(self, from), view.from_shown(self, to), is_rtl
end

---A plain step goes the way of its arrow. One that selects or skips a word goes through the text in its order.
---@param self neap.Widget
---@param draft Editor
---@param key Key
---@param is_rightward boolean
---@return integer at, boolean trails
local function sideways(self, draft, key, is_rightward)
  local from, to, is_rtl = line_of(self, draft)
  local is_forward = is_rightward ~= is_rtl
  if key.super then return is_forward and to or from, is_forward end
  if key.ctrl or key.alt then return word_edge(self, draft, is_forward), is_forward end
  if key.shift then return editor.offset(draft, draft.at, is_forward and 1 or -1), is_forward end
  if draft.at ~= draft.anchor then return (select(is_forward and 2 or 1, editor.range(draft))), is_forward end
  local at, trails = native.step(view.to_shown(self, draft.at), draft.trails, is_rightward)
  return view.from_shown(self, at), trails
end

---From the first line it goes up to the start, and from the last down to the end. Gives nothing to let the focus go on.
---@param self neap.Widget
---@param draft Editor
---@param key Key
---@param way 1|-1
---@param is_page? boolean
---@return integer? at, boolean? trails, number? goal_x
local function upright(self, draft, key, way, is_page)
  local parts, far = view.parts(self), way > 0 and #draft.text or 0
  if not self.multiline or draft.at == far and not (key.shift or key.is_repeat) then return nil end
  if key.super or select(way > 0 and 2 or 1, line_of(self, draft)) == far then return far, way > 0 end
  local x, top, height = native.caret(view.to_shown(self, draft.at), draft.trails)
  local lines = is_page and math.max(math.floor((parts.height or 0) / height), 1) or 1
  local at, trails = native.nearest(parts.goal_x or x, top + (way * lines + 0.5) * height)
  return view.from_shown(self, at), trails, parts.goal_x or x
end

---Each gives where the caret goes.
---@type table<string, fun(self: neap.Widget, draft: Editor, key: Key): integer?, boolean?, number?>
local MOVES = {
  ["key:left"] = function(self, draft, key) return sideways(self, draft, key, false) end,
  ["key:right"] = function(self, draft, key) return sideways(self, draft, key, true) end,
  ["key:up"] = function(self, draft, key) return upright(self, draft, key, -1) end,
  ["key:down"] = function(self, draft, key) return upright(self, draft, key, 1) end,
  ["key:page_up"] = function(self, draft, key) return upright(self, draft, key, -1, true) end,
  ["key:page_down"] = function(self, draft, key) return upright(self, draft, key, 1, true) end,
  ["key:home"] = function(self, draft, key) return key.ctrl and 0 or line_of(self, draft), false end,
  ["key:end"] = function(self, draft, key) return key.ctrl and #draft.text or select(2, line_of(self, draft)), true end,
}

---@param self neap.Widget
---@param draft Editor
---@param key Key
---@param is_forward boolean
local function erase(self, draft, key, is_forward)
  local from, to = editor.range(draft)
  if from == to then
    local other = key.super and select(is_forward and 2 or 1, line_of(self, draft))
      or (key.ctrl or key.alt) and word_edge(self, draft, is_forward)
      or editor.offset(draft, from, is_forward and 1 or -1)
    from, to = math.min(from, other), math.max(from, other)
  end
  editor.replace(draft, from, to, "", "erasing")
end

---By the letter that goes with Ctrl or Cmd.
---@type table<string, fun(self: neap.Widget, draft: Editor, key: Key)>
local COMMANDS = {}

function COMMANDS.a(_, draft) editor.move(draft, #draft.text, true, 0) end

function COMMANDS.c(self, draft)
  if not self.password and draft.at ~= draft.anchor then native.set_clipboard(editor.selected(draft)) end
end

function COMMANDS.x(self, draft, key)
  local from, to = editor.range(draft)
  COMMANDS.c(self, draft, key)
  if not self.password then editor.replace(draft, from, to, "") end
end

function COMMANDS.v(self)
  local text = native.clipboard()
  -- A line or a cell that is copied whole brings its line end, which is not meant for a field of one line.
  field_keys.insert(self, self.multiline and text or text:gsub("\r?\n$", ""))
end

function COMMANDS.z(_, draft, key) editor.undo(draft, key.shift) end
function COMMANDS.y(_, draft) editor.undo(draft, true) end

---The letter on the key in the player's layout or, if that is not Latin, the one that a US keyboard has there.
---@param control string
---@return string
local function letter_of(control)
  local label = input.label(control)
  return label:find("^[!-~]$") and label:lower() or control:sub(#"key:" + 1)
end

---@param key Key
---@return string?
local function command_of(key)
  if key.control == "key:insert" then return key.shift and "v" or key.ctrl and "c" or nil end
  if key.control == "key:delete" then return key.shift and not key.ctrl and "x" or nil end
  -- On Windows, AltGr is Ctrl with Alt.
  return (key.ctrl or key.super) and not key.alt and letter_of(key.control) or nil
end

---Does what a key of the keyboard does to the field's editor, and tells whether it does anything there.
---@param self neap.Widget
---@param key Key
---@return boolean
function field_keys.press(self, key)
  local parts = view.parts(self)
  local draft, move, command = parts.editor, MOVES[key.control], COMMANDS[command_of(key)]
  local at, trails, goal_x
  if move then
    at, trails, goal_x = move(self, draft, key)
    if not at then return false end
    editor.move(draft, at, trails or false, key.shift and draft.anchor or nil)
  elseif command then
    command(self, draft, key)
  elseif key.control == "key:backspace" or key.control == "key:delete" then
    erase(self, draft, key, key.control == "key:delete")
  else
    return false
  end
  parts.goal_x = goal_x
  return true
end

return field_keys
