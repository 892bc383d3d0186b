-- Lua 5.4's `utf8` library, which LuaJIT lacks.

local bit = require("bit")
local band, bor, lshift, rshift = bit.band, bit.bor, bit.lshift, bit.rshift
local byte, char = string.byte, string.char

local utf8 = {}

---A pattern that matches one character of valid text.
utf8.charpattern = "[%z\1-\127\194-\253][\128-\191]*"

local INVALID = "invalid UTF-8 code"
local MAX_CODE, MAX_UNICODE = 0x7FFFFFFF, 0x10FFFF
---The least code that needs each number of continuation bytes; one below it is an overlong form.
local LEAST = { 0x80, 0x800, 0x10000, 0x200000, 0x4000000 }

-- These three raise at the line that called the library function that called them.

---@param ok boolean
---@param position integer
---@param name string
---@param problem string
local function check(ok, position, name, problem)
  if not ok then error(("bad argument #%d to '%s' (%s)"):format(position, name, problem), 3) end
end

---@param value any
---@param name string
---@return string
local function text_argument(value, name)
  if type(value) == "string" or type(value) == "number" then return tostring(value) end
  error(("bad argument #1 to '%s' (string expected, got %s)"):format(name, type(value)), 3)
end

---@param value any
---@param position integer
---@param name string
---@param default? integer
---@return integer
local function integer_argument(value, position, name, default)
  local number = value == nil and default or tonumber(value)
  if number and number % 1 == 0 then return number end
  local problem = number and "number has no integer representation" or "number expected, got " .. type(value)
  error(("bad argument #%d to '%s' (%s)"):format(position, name, problem), 3)
end

---A position that may count from the end, as one that counts from the start.
---@param position integer
---@param text string
---@return integer
local function absolute(position, text) return position >= 0 and position or math.max(0, #text + position + 1) end

---@param text string
---@param at integer
---@return boolean
local function continues(text, at) return band(byte(text, at) or 0, 0xC0) == 0x80 end

---The code at `at` and the position after it, or nothing if the bytes there are not valid.
---@param text string
---@param at integer
---@param lax? boolean allow surrogates and codes past Unicode's last
---@return integer? code
---@return integer after
local function decode(text, at, lax)
  local lead = byte(text, at)
  if lead < 0x80 then return lead, at + 1 end
  local code, count = 0, 0
  while band(lshift(lead, count), 0x40) ~= 0 do
    count = count + 1
    if count > 5 or not continues(text, at + count) then return nil, at end
    code = bor(lshift(code, 6), band(byte(text, at + count), 0x3F))
  end
  code = bor(code, lshift(band(lead, rshift(0x3F, count)), 6 * count))
  if count == 0 or code < LEAST[count] then return nil, at end
  if not lax and (code > MAX_UNICODE or code >= 0xD800 and code <= 0xDFFF) then return nil, at end
  return code, at + count + 1
end

---@param code integer
---@return string
local function encode(code)
  if code < 0x80 then return char(code) end
  local tail, room = "", 0x3F
  repeat
    tail = char(bor(0x80, band(code, 0x3F))) .. tail
    code, room = rshift(code, 6), rshift(room, 1)
  until code <= room
  return char(bor(0xFF - (2 * room + 1), code)) .. tail
end

---The text of the characters with these codes.
---@param ... integer
---@return string
function utf8.char(...)
  ---@type any[]
  local parts = { ... }
  for index = 1, select("#", ...) do
    local code = integer_argument(parts[index], index, "char")
    check(code >= 0 and code <= MAX_CODE, index, "char", "value out of range")
    parts[index] = encode(code)
  end
  return table.concat(parts)
end

---The codes of the characters that start from byte `i` to byte `j`.
---@param text string
---@param i? integer
---@param j? integer
---@param lax? boolean
---@return integer ...
function utf8.codepoint(text, i, j, lax)
  text = text_argument(text, "codepoint")
  i = absolute(integer_argument(i, 2, "codepoint", 1), text)
  j = absolute(integer_argument(j, 3, "codepoint", i), text)
  check(i >= 1, 2, "codepoint", "out of bounds")
  check(j <= #text, 3, "codepoint", "out of bounds")
  local codes = {}
  while i <= j do
    local code, after = decode(text, i, lax)
    if not code then error(INVALID, 2) end
    codes[#codes + 1], i = code, after
  end
  return unpack(codes)
end

---How many characters start from byte `i` to byte `j`; or nil, and the first byte that is not valid.
---@param text string
---@param i? integer
---@param j? integer
---@param lax? boolean
---@return integer? count
---@return integer? first_invalid
function utf8.len(text, i, j, lax)
  text = text_argument(text, "len")
  i = absolute(integer_argument(i, 2, "len", 1), text)
  j = absolute(integer_argument(j, 3, "len", -1), text)
  check(i >= 1 and i <= #text + 1, 2, "len", "initial position out of bounds")
  check(j <= #text, 3, "len", "final position out of bounds")
  local count = 0
  while i <= j do
    local code, after = decode(text, i, lax)
    if not code then return nil, i end
    count, i = count + 1, after
  end
  return count
end

---The byte at which the `n`th character starts, counted from byte `i`.
---@param text string
---@param n integer
---@param i? integer
---@return integer?
function utf8.offset(text, n, i)
  text = text_argument(text, "offset")
  n = integer_argument(n, 2, "offset")
  i = absolute(integer_argument(i, 3, "offset", n >= 0 and 1 or #text + 1), text)
  check(i >= 1 and i <= #text + 1, 3, "offset", "position out of bounds")
  if n ~= 0 and continues(text, i) then error("initial position is a continuation byte", 2) end
  for _ = 2, n do
    if i > #text then return nil end
    repeat
      i = i + 1
    until not continues(text, i)
  end
  for _ = n, -1 do
    if i == 1 then return nil end
    repeat
      i = i - 1
    until i == 1 or not continues(text, i)
  end
  while n == 0 and i > 1 and continues(text, i) do
    i = i - 1
  end
  return i
end

---@param lax boolean
---@return fun(text: string, previous: integer): integer?, integer?
local function stepper(lax)
  return function(text, previous)
    local at = previous + 1
    while continues(text, at) do
      at = at + 1
    end
    if at > #text then return nil end
    local code, after = decode(text, at, lax)
    if not code or continues(text, after) then error(INVALID, 2) end
    return at, code
  end
end

local next_strict, next_lax = stepper(false), stepper(true)

---Iterates over each character's first byte and code.
---@param text string
---@param lax? boolean
---@return fun(text: string, previous: integer): integer?, integer?
---@return string
---@return integer
function utf8.codes(text, lax)
  text = text_argument(text, "codes")
  check(not continues(text, 1), 1, "codes", INVALID)
  return lax and next_lax or next_strict, text, 0
end

return utf8
