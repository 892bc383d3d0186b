---@meta _
-- Generated from Neap's source; edits here are lost.

---Lua 5.4's `utf8` library.
utf8 = {}

---A pattern that matches one character of valid text.
utf8.charpattern = "[%z\1-\127\194-\253][\128-\191]*"

---The text of the characters with these codes.
---@param ... integer
---@return string
function utf8.char(...) end

---The codes of the characters that start from byte `i` to byte `j`.
---@param text string
---@param i? integer
---@param j? integer
---@param lax? boolean
---@return integer ...
function utf8.codepoint(text, i, j, lax) end

---How many characters start from byte `i` to byte `j`; or nil, and the first byte that is not valid.
---@param text string
---@param i? integer
---@param j? integer
---@param lax? boolean
---@return integer? count
---@return integer? first_invalid
function utf8.len(text, i, j, lax) end

---The byte at which the `n`th character starts, counted from byte `i`.
---@param text string
---@param n integer
---@param i? integer
---@return integer?
function utf8.offset(text, n, i) end

---Iterates over each character's first byte and code.
---@param text string
---@param lax? boolean
---@return fun(text: string, previous: integer): integer?, integer?
---@return string
---@return integer
function utf8.codes(text, lax) end
