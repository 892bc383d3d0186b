-- What is in a text field: its text, caret and selection, and the edits that can be undone.
--
-- Places are byte offsets from 0, and always lie between graphemes.

local native = require("native.text")

local editor = {}

---The most bytes in a field, and the most edits that can be undone.
editor.MAX_BYTES = 65536
local MAX_UNDOS = 100

---@class Draft
---@field text string Valid UTF-8.
---@field at integer The caret.
---@field anchor integer The other end of the selection.
---@field trails boolean Whether the caret clings to the grapheme before it.

---@class Editor: Draft
---@field undos Draft[]
---@field redos Draft[]
---@field run? string The kind of the last edit, while another of that kind would be undone with it.

---@return Editor
function editor.new() return { text = "", at = 0, anchor = 0, trails = true, undos = {}, redos = {} } end

---@param self Draft
---@return integer from, integer to
function editor.range(self) return math.min(self.at, self.anchor), math.max(self.at, self.anchor) end

---@param self Draft
---@return string
function editor.selected(self)
  local from, to = editor.range(self)
  return (self.text:sub(from + 1, to))
end

---The place so many graphemes after another, or before it, within the text.
---@param self Draft
---@param at integer
---@param steps integer
---@return integer
function editor.offset(self, at, steps)
  return (native.skip(self.text, math.max(native.count(self.text, at) + steps, 0)))
end

---@param self Editor
---@param at integer
---@param trails boolean
---@param anchor? integer At the caret by default.
function editor.move(self, at, trails, anchor)
  self.at, self.trails, self.anchor, self.run = at, trails, anchor or at, nil
end

---@param self Draft
---@return Draft
local function draft_of(self) return { text = self.text, at = self.at, anchor = self.anchor, trails = self.trails } end

---Replaces a part of the text, and leaves the caret after the new part.
---@param self Editor
---@param from integer
---@param to integer
---@param text string
---@param run? string
function editor.replace(self, from, to, text, run)
  if from == to and text == "" then return end
  if not run or run ~= self.run or self.at ~= self.anchor then
    table.insert(self.undos, draft_of(self))
    if #self.undos > MAX_UNDOS then table.remove(self.undos, 1) end
  end
  self.text, self.redos = self.text:sub(1, from) .. text .. self.text:sub(to + 1), {}
  -- What follows may have joined the last grapheme.
  editor.move(self, editor.offset(self, from + #text, 0), true)
  self.run = run
end

---Puts as much of a text as fits in place of the selection.
---@param self Editor
---@param text string Already cleaned.
---@param max_length? integer In graphemes.
---@param run? string
function editor.insert(self, text, max_length, run)
  local from, to = editor.range(self)
  local head, tail = self.text:sub(1, from) .. text, self.text:sub(to + 1)
  local graphemes = math.max((max_length or math.huge) - native.count(tail, #tail), 0)
  local fit = native.skip(head, graphemes, math.max(editor.MAX_BYTES - #tail, 0))
  if fit > from then editor.replace(self, from, to, head:sub(from + 1, fit), run) end
end

---Goes back one edit, or forward again.
---@param self Editor
---@param is_redo boolean
function editor.undo(self, is_redo)
  local from, to = is_redo and self.redos or self.undos, is_redo and self.undos or self.redos
  local draft = table.remove(from)
  -- The game may have refused an edit.
  while draft and draft.text == self.text do
    draft = table.remove(from)
  end
  if not draft then return end
  table.insert(to, draft_of(self))
  self.text = draft.text
  editor.move(self, draft.at, draft.trails, draft.anchor)
end

---Takes on a text from the game. The caret keeps its distance from the end, so it stays put when the game changes or
---drops what has just been typed.
---@param self Editor
---@param text string Already cleaned.
---@param keeps_history boolean
function editor.adopt(self, text, keeps_history)
  if text == self.text then return end
  local after, run = native.count(self.text, #self.text) - native.count(self.text, self.at), self.run
  self.text = text
  editor.move(self, editor.offset(self, #text, -after), true)
  if keeps_history then
    self.run = run
  else
    self.undos, self.redos = {}, {}
  end
end

return editor
