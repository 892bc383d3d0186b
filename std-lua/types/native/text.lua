---@meta native.text
-- Generated from Neap's source; edits here are lost.

---@class native.text
local native = {}

---The text as a field can hold it. Bytes that are not UTF-8 become replacement characters.
---@param text string
---@param is_multiline boolean
---@return string
function native.clean(text, is_multiline) end

---The text on the clipboard, up to the length that any text can have.
---@return string
function native.clipboard() end

---Puts text on the clipboard.
---@param text string
function native.set_clipboard(text) end

---The input method's unfinished text, and the place of its caret there.
---@return string
---@return integer
function native.composition() end

---Has the input method report unfinished text in the next frame.
---@param text string
function native.compose(text) end

---Names the fonts that stand behind every text.
---@param fonts integer[]
function native.set_fallback_fonts(fonts) end

---The left, top and width of each stretch that shows a part of the held text, between two heights.
---@param from integer
---@param to integer
---@param top number
---@param bottom number
---@return number[]
function native.stretches(from, to, top, bottom) end

---How many graphemes begin before a place.
---@param text string
---@param at integer
---@return integer
function native.count(text, at) end

---The place after so many graphemes, or after as many of them as fit in `bytes`.
---@param text string
---@param count integer
---@param bytes integer?
---@return integer
function native.skip(text, count, bytes) end

---The next end of a word, or the last start of one.
---@param text string
---@param at integer
---@param is_forward boolean
---@return integer
function native.word_edge(text, at, is_forward) end

---The start and end of the word at a place.
---@param text string
---@param at integer
---@return integer
---@return integer
function native.word_at(text, at) end

---The x, top and height of a caret.
---@param at integer
---@param trails boolean
---@return number
---@return number
---@return number
function native.caret(at, trails) end

---The caret that is nearest to a point.
---@param x number
---@param y number
---@return integer
---@return boolean
function native.nearest(x, y) end

---The caret one grapheme to the right or left of another.
---@param at integer
---@param trails boolean
---@param is_rightward boolean
---@return integer
---@return boolean
function native.step(at, trails, is_rightward) end

---The start and end of a caret's line, and whether it runs right to left.
---@param at integer
---@param trails boolean
---@return integer
---@return integer
---@return boolean
function native.line(at, trails) end

---Whether the input method has unfinished text.
---@return boolean
function native.is_composing() end

---Turns the input method on for a caret on the screen; or, if `x` is nil, off, dropping what it had.
---@param x number?
---@param top number
---@param height number
function native.set_ime_caret(x, top, height) end

return native
