-- Text fields. `field_editor` has the text, `field_view` shows it, and `field_keys` and `field_caret` work it.

local check = require("core.check")
local editor = require("ui.field_editor")
local failure = require("core.failure")
local field_caret = require("ui.field_caret")
local field_keys = require("ui.field_keys")
local handlers = require("ui.handlers")
local native = require("native.text")
local reactions = require("ui.reactions")
local roles = require("ui.roles")
local view = require("ui.field_view")
local widget = require("ui.widget")

---@class neap.TextFieldSpec: neap.WidgetSpec
---@field value? string|neap.Observable Bound both ways. Never read as markup.
---@field placeholder? neap.RichText|neap.Observable Shown while it is empty.
---@field multiline? boolean|neap.Observable Its text wraps, and Enter begins a new line.
---@field lines? neap.Count|neap.Observable How many lines high it is, if it has several. 4 by default.
---@field password? boolean|neap.Observable It shows bullets, and nothing can be copied from it.
---@field max_length? neap.Count|neap.Observable The most graphemes that the player can put in.
---@field on_change? fun(widget: neap.Widget, value: string) The player has edited it.
---@field on_submit? fun(widget: neap.Widget, value: string) Enter, or Ctrl-Enter if it has several lines.

---@class neap.Widget
---@field insert fun(self: self, text: string) Of a text field: replaces the selection, as a paste does.
---@field select fun(self: self, from?: integer, to?: integer) Of a text field, in graphemes. All by default.
---@field selection fun(self: self): integer, integer Of a text field: where the selection starts and ends.

local LINES_PER_NOTCH = 3
local ENTERS = { ["key:enter"] = true, ["key:numpad_enter"] = true }

---@param self neap.Widget
local function follow_value(self)
  local parts = view.parts(self)
  editor.adopt(parts.editor, native.clean(self.value, self.multiline), parts.is_committing or false)
  field_caret.stir(self)
end

---Hands the game what the player has done, and takes on what the game makes of it.
---@param self neap.Widget
---@param before string The editor's text before that.
local function commit(self, before)
  local parts = view.parts(self)
  field_caret.stir(self)
  if parts.editor.text == before then return end
  parts.is_committing = true
  local problem = failure.attempt(nil, nil, reactions.change, self, parts.editor.text)
  if self.alive then follow_value(self) end
  parts.is_committing = false
  failure.rethrow(problem)
end

---@param self neap.Widget
---@param text string
---@param run? string
local function insert(self, text, run)
  local parts = view.parts(self)
  local before = parts.editor.text
  parts.goal_x = nil
  field_keys.insert(self, text, run)
  commit(self, before)
end

local methods = {}
local check_text = check.checker("text_field:insert", "text", "string")
local check_from = check.checker("text_field:select", "from", "integer?")
local check_to = check.checker("text_field:select", "to", "integer?")

function methods.insert(self, text)
  check_text(text)
  insert(self, text)
end

function methods.select(self, from, to)
  check_from(from)
  check_to(to)
  local draft = view.parts(self).editor
  local at = editor.offset(draft, 0, to or from or math.huge)
  editor.move(draft, at, true, editor.offset(draft, 0, from or 0))
  field_caret.stir(self)
end

function methods.selection(self)
  local draft = view.parts(self).editor
  local from, to = editor.range(draft)
  return native.count(draft.text, from), (native.count(draft.text, to))
end

widget.kind({
  name = "text_field",
  spec = "neap.TextFieldSpec",
  solid = true,
  defaults = { justify = "center" },
  methods = methods,
  properties = {
    value = {
      default = "",
      two_way = true,
      verify = function(text)
        if #text > editor.MAX_BYTES then
          failure.raise("a text field holds at most %d bytes, and this text has %d", editor.MAX_BYTES, #text)
        end
      end,
      apply = follow_value,
    },
    placeholder = { default = "", apply = function(self, text) view.parts(self).placeholder.text = text end },
    multiline = { default = false, apply = follow_value },
    lines = { default = 4 },
    password = { default = false },
  },
  build = function(self, parts)
    parts.editor = editor.new()
    view.build(self, parts)
  end,
  sync = view.arrange,
  save = function(self) return (view.parts(self)) end,
  restore = function(self, old)
    local parts = view.parts(self)
    if old.editor.text ~= parts.editor.text then return end
    parts.editor, parts.has_focus, parts.moved_at = old.editor, old.has_focus, old.moved_at
    parts.scroll_x, parts.scroll_y, parts.follows_caret = old.scroll_x, old.scroll_y, false
    view.invalidate(self)
  end,
})

---What a click takes in: a place, its word after two clicks, or its paragraph after three.
---@param self neap.Widget
---@param pointer Pointer
---@param clicks integer
---@return integer from, integer to, boolean trails
local function unit_under(self, pointer, clicks)
  local text, at, trails = view.parts(self).editor.text, view.caret_near(self, pointer.x, pointer.y)
  if clicks == 1 then return at, at, trails end
  if self.password then return 0, #text, true end
  if clicks == 2 then
    local from, to = native.word_at(text, trails and math.max(at - 1, 0) or at)
    return from, to, true
  end
  local before = text:sub(1, at):reverse():find("\n", 1, true)
  return before and at - before + 1 or 0, (text:find("\n", at + 1, true) or #text + 1) - 1, true
end

---Selects from what the pointer first took to what it is on.
---@param self neap.Widget
---@param pointer Pointer
local function drag(self, pointer)
  local parts = view.parts(self)
  local grip = parts.grip
  if not grip or grip.text ~= parts.editor.text or parts.composition ~= "" then return end
  local from, to, trails = unit_under(self, pointer, grip.clicks)
  if from < grip.from then
    editor.move(parts.editor, from, trails and from == to, grip.to)
  else
    editor.move(parts.editor, math.max(to, grip.to), trails, grip.from)
  end
  parts.goal_x = nil
  field_caret.stir(self)
end

---@param self neap.Widget
---@param pointer Pointer
---@return true
local function press(self, pointer)
  local parts = view.parts(self)
  -- The focus that came with this press must not scroll the text from under it.
  parts.follows_caret = false
  local from, to = unit_under(self, pointer, pointer.clicks)
  if pointer.shift then
    from, to = parts.editor.anchor, parts.editor.anchor
  end
  parts.grip = { text = parts.editor.text, from = from, to = to, clicks = pointer.clicks }
  drag(self, pointer)
  return true
end

---@param self neap.Widget
---@return true
local function submit(self)
  reactions.call(self, "on_submit", self.value)
  return true
end

---No control of a pad edits, so each still moves the focus or goes back.
---@param self neap.Widget
---@param key Key
---@return boolean
local function take_key(self, key)
  if not key.control:find("^key:") then return key.role == "accept" and not self.on_click and submit(self) end
  local parts = view.parts(self)
  -- The keys are the input method's, though some systems report them too.
  if parts.composition ~= "" or native.is_composing() then return true end
  if ENTERS[key.control] then
    if key.ctrl or key.super or not self.multiline then return (submit(self)) end
    insert(self, "\n")
    return true
  end
  local before = parts.editor.text
  if not field_keys.press(self, key) then return false end
  commit(self, before)
  return true
end

---@param self neap.Widget
---@param text string
---@return true
local function take_text(self, text)
  local parts = view.parts(self)
  -- Some systems report the letter of a shortcut as typed.
  local is_shortcut = roles.is_held("super") or roles.is_held("ctrl") and not roles.is_held("alt")
  if is_shortcut and parts.composition == "" then return true end
  field_caret.compose(self, "", 0)
  -- Each word is undone by itself.
  local draft = parts.editor
  if draft.text:find("^%s", math.max(draft.at, 1)) and not text:find("^%s") then draft.run = nil end
  insert(self, text, "typing")
  return true
end

handlers.define("text_field", {
  focusable = true,
  is_typing = true,
  press = press,
  drag = drag,
  keeps_drag = function(_, pointer)
    return math.abs(pointer.x - pointer.start_x) >= math.abs(pointer.y - pointer.start_y)
  end,
  wheel = function(self, _, y) return (view.scroll_by(self, -y * LINES_PER_NOTCH)) end,
  key = take_key,
  text = take_text,
  focus = function(self, has_focus)
    local parts = view.parts(self)
    -- One that has been rebuilt stays scrolled as it was.
    if has_focus ~= parts.has_focus then field_caret.stir(self) end
    parts.has_focus, parts.editor.run = has_focus, nil
    view.invalidate(self)
  end,
})

return true
