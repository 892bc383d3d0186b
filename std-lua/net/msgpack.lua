-- MessagePack's values, read from memory and written to one scratch buffer.
--
-- A reader takes `(bytes, at, stop)` and gives a value and where it ends. A writer takes `(at, value)` and gives where
-- the value ends. Either gives nothing for a value that is not its kind, so nothing here raises or leaves a trace.

local ffi = require("ffi")
local is_text = require("native.net").is_text
local new_table = require("table.new")

local band, floor, rshift = bit.band, math.floor, bit.rshift

local msgpack = {}

---The limits of the message at hand, and what is wrong with it if a generic reader or writer has found out.
local job = { size = 0, nesting = 0, keys = 0, problem = false, cause = "invalid" }
msgpack.job = job

---From here on, a double no longer tells neighbouring whole numbers apart.
local MAX_WHOLE = 2 ^ 53 - 1
msgpack.MAX_WHOLE = MAX_WHOLE

---@type any
local number = ffi.new("union { double wide; float narrow; uint8_t bytes[8]; }")
assert(ffi.abi("le"))

---@type any, integer
local out, capacity = ffi.new("uint8_t[?]", 1024), 1024

---@param problem string
---@param cause? string
local function refuse(problem, cause)
  job.problem, job.cause = problem, cause or "invalid"
end

---Makes room for `count` bytes at `at`, and gives the buffer; or nothing, once the message is sure to be too long.
---@param at integer
---@param count integer
---@return any
local function room(at, count)
  if at + count <= capacity then return out end
  if at + count > job.size + 32 then return refuse("size", "limit") end
  local larger = ffi.new("uint8_t[?]", 2 * (at + count))
  ffi.copy(larger, out, at)
  out, capacity = larger, 2 * (at + count)
  return out
end
msgpack.room = room

---@param bytes any
---@param at integer
---@param value integer
local function put16(bytes, at, value)
  bytes[at], bytes[at + 1] = band(rshift(value, 8), 255), band(value, 255)
end

---@param bytes any
---@param at integer
---@param value integer
local function put32(bytes, at, value)
  put16(bytes, at, rshift(value, 16))
  put16(bytes, at + 2, value)
end

---@return integer
local function get16(bytes, at) return bytes[at] * 256 + bytes[at + 1] end

---@return integer
local function get32(bytes, at) return get16(bytes, at) * 65536.0 + get16(bytes, at + 2) end

msgpack.put16, msgpack.put32, msgpack.get16, msgpack.get32 = put16, put32, get16, get32

---Writes the mark `mark16` with a count of two bytes, or the next mark with one of four.
---@return integer
local function write_wide(bytes, at, mark16, count)
  if count < 65536 and count >= -32768 and (count < 32768 or mark16 ~= 0xd1) then
    bytes[at] = mark16
    put16(bytes, at + 1, count)
    return at + 3
  end
  bytes[at] = mark16 + 1
  put32(bytes, at + 1, bit.tobit(count))
  return at + 5
end

---@alias net.Writer fun(at: integer, value: any): integer?
---@alias net.Reader fun(bytes: any, at: integer, stop: integer): any, integer?

---@type net.Writer
local function write_integer(at, value)
  if type(value) ~= "number" or floor(value) ~= value or value > MAX_WHOLE or value < -MAX_WHOLE then return end
  local bytes = room(at, 9)
  if not bytes then return end
  if value >= -32 and value < 128 then
    bytes[at] = band(value, 255)
    return at + 1
  elseif value >= -2 ^ 31 and value < 2 ^ 32 then
    return (write_wide(bytes, at, value < 0 and 0xd1 or 0xcd, value))
  end
  bytes[at] = 0xd3
  put32(bytes, at + 1, floor(value / 2 ^ 32))
  put32(bytes, at + 5, bit.tobit(value % 2 ^ 32))
  return at + 9
end

---@type net.Writer
local function write_number(at, value)
  if type(value) ~= "number" or value - value ~= 0 then return end
  if floor(value) == value and math.abs(value) <= MAX_WHOLE then return (write_integer(at, value)) end
  local bytes, parts = room(at, 9), number.bytes
  if not bytes then return end
  bytes[at], number.wide = 0xcb, value
  bytes[at + 1], bytes[at + 2], bytes[at + 3], bytes[at + 4] = parts[7], parts[6], parts[5], parts[4]
  bytes[at + 5], bytes[at + 6], bytes[at + 7], bytes[at + 8] = parts[3], parts[2], parts[1], parts[0]
  return at + 9
end

---@type net.Writer
local function write_boolean(at, value)
  local bytes = type(value) == "boolean" and room(at, 1)
  if not bytes then return end
  bytes[at] = value and 0xc3 or 0xc2
  return at + 1
end

---@param mark8 integer Of a string or of binary data.
---@return integer?
local function write_run(at, value, mark8)
  local length = #value
  local bytes = room(at, length + 5)
  if not bytes then return end
  if length < 32 and mark8 == 0xd9 then
    bytes[at], at = 0xa0 + length, at + 1
  elseif length < 256 then
    bytes[at], bytes[at + 1], at = mark8, length, at + 2
  else
    at = write_wide(bytes, at, mark8 + 1, length)
  end
  ffi.copy(bytes + at, value, length)
  return at + length
end

---@type net.Writer
local function write_string(at, value)
  if type(value) == "string" and is_text(value) then return (write_run(at, value, 0xd9)) end
end

---@type net.Writer
local function write_bytes(at, value)
  if type(value) == "string" then return (write_run(at, value, 0xc4)) end
end

---The marks of the shortest and of the next form of a list and of a map.
msgpack.LIST, msgpack.MAP = { 0x90, 0xdc }, { 0x80, 0xde }

---Writes the head of a list or a map.
---@param marks integer[]
---@return integer?
function msgpack.write_count(at, count, marks)
  local bytes = room(at, 5)
  if not bytes then return end
  if count >= 16 then return (write_wide(bytes, at, marks[2], count)) end
  bytes[at] = marks[1] + count
  return at + 1
end

---Reads the head of a list or a map. Each item takes a byte at least, so a count cannot claim more than there is.
---@param marks integer[]
---@return integer? count, integer? at
function msgpack.read_count(bytes, at, stop, marks)
  if at >= stop then return end
  local mark, count = bytes[at], nil
  if band(mark, 0xf0) == marks[1] then
    count, at = band(mark, 15), at + 1
  elseif mark == marks[2] and at + 3 <= stop then
    count, at = get16(bytes, at + 1), at + 3
  elseif mark == marks[2] + 1 and at + 5 <= stop then
    count, at = get32(bytes, at + 1), at + 5
  end
  if count and at + count <= stop then return count, at end
end

---@type net.Reader
local function read_number(bytes, at, stop)
  if at >= stop then return end
  local mark = bytes[at]
  if mark < 0x80 then return mark, at + 1 end
  if mark >= 0xe0 then return mark - 256, at + 1 end
  if mark < 0xca or mark > 0xd3 then return end
  local size, parts, value = bit.lshift(1, band(mark, 3)), number.bytes, nil
  if at + size >= stop then return end
  if mark == 0xcb then
    parts[7], parts[6], parts[5], parts[4] = bytes[at + 1], bytes[at + 2], bytes[at + 3], bytes[at + 4]
    parts[3], parts[2], parts[1], parts[0] = bytes[at + 5], bytes[at + 6], bytes[at + 7], bytes[at + 8]
    -- The VM keeps its own values in the bits of a NaN, so one from outside must never be loaded.
    if band(parts[7], 0x7f) == 0x7f and parts[6] >= 0xf0 then return end
    value = number.wide
  elseif mark == 0xca then
    parts[3], parts[2], parts[1], parts[0] = bytes[at + 1], bytes[at + 2], bytes[at + 3], bytes[at + 4]
    if band(parts[3], 0x7f) == 0x7f and parts[2] >= 0x80 then return end
    value = number.narrow
  else
    value = size == 1 and bytes[at + 1] or size == 2 and get16(bytes, at + 1) or get32(bytes, at + 1)
    if mark >= 0xd0 and bytes[at + 1] >= 128 then value = value - 256 ^ math.min(size, 4) end
    if size == 8 then value = value * 2 ^ 32 + get32(bytes, at + 5) end
  end
  return value, at + 1 + size
end

---@type net.Reader
local function read_integer(bytes, at, stop)
  local value, after = read_number(bytes, at, stop)
  if after and floor(value) == value and math.abs(value) <= MAX_WHOLE then return value, after end
end

---@type net.Reader
local function read_boolean(bytes, at, stop)
  if at < stop and band(bytes[at], 0xfe) == 0xc2 then return bytes[at] == 0xc3, at + 1 end
end

---Takes a string or binary data.
---@type net.Reader
local function read_bytes(bytes, at, stop)
  if at >= stop then return end
  local mark, length = bytes[at], nil
  if band(mark, 0xe0) == 0xa0 then
    length, at = band(mark, 31), at + 1
  elseif (mark == 0xd9 or mark == 0xc4) and at + 2 <= stop then
    length, at = bytes[at + 1], at + 2
  elseif (mark == 0xda or mark == 0xc5) and at + 3 <= stop then
    length, at = get16(bytes, at + 1), at + 3
  elseif (mark == 0xdb or mark == 0xc6) and at + 5 <= stop then
    length, at = get32(bytes, at + 1), at + 5
  end
  if length and at + length <= stop then return ffi.string(bytes + at, length), at + length end
end

---@type net.Reader
local function read_string(bytes, at, stop)
  local value, after = read_bytes(bytes, at, stop)
  if after and is_text(value) then return value, after end
end

---@type table<string, net.Writer>
msgpack.writers = {
  number = write_number,
  integer = write_integer,
  boolean = write_boolean,
  string = write_string,
  bytes = write_bytes,
}

---@type table<string, net.Reader>
msgpack.readers =
  { number = read_number, integer = read_integer, boolean = read_boolean, string = read_string, bytes = read_bytes }

---How many keys a table has, and whether they are those of a list. An empty table is no list.
---@param value table
---@return integer, boolean
function msgpack.survey(value)
  local count, last = 0, 0
  for key in next, value do
    count = count + 1
    last = type(key) == "number" and key >= 1 and floor(key) == key and math.max(last, key) or math.huge
  end
  return count, count > 0 and last == count
end

---Writes any plain data, which lies inside `depth` tables.
---@return integer?
function msgpack.write_any(at, value, depth)
  if type(value) == "string" then return (write_run(at, value, is_text(value) and 0xd9 or 0xc4)) end
  if type(value) ~= "table" then return write_number(at, value) or write_boolean(at, value) end
  local count, is_list = msgpack.survey(value)
  if depth >= job.nesting or getmetatable(value) or not is_list and count > job.keys then return end
  at = msgpack.write_count(at, count, is_list and msgpack.LIST or msgpack.MAP)
  if is_list then
    for index = 1, count do
      at = at and msgpack.write_any(at, value[index], depth + 1)
    end
  else
    for key, item in next, value do
      at = at and write_string(at, key)
      at = at and msgpack.write_any(at, item, depth + 1)
    end
  end
  return at
end

---Reads any value but nil, which lies inside `depth` tables. Under a key, nil is as if the key were not there.
---@return any, integer?
function msgpack.read_any(bytes, at, stop, depth)
  local value, after = read_number(bytes, at, stop)
  if not after then
    value, after = read_bytes(bytes, at, stop)
  end
  if not after then
    value, after = read_boolean(bytes, at, stop)
  end
  if after then return value, after end
  local items, first = msgpack.read_count(bytes, at, stop, msgpack.LIST)
  local keys = 0
  if not items then
    keys, first = msgpack.read_count(bytes, at, stop, msgpack.MAP)
  end ---@diagnostic disable-line
  if not first then return refuse("it is not well-formed, or has a nil, NaN, infinity or extension for a value") end
  if depth >= job.nesting then
    return refuse(("it nests more than %d deep (limits.nesting)"):format(job.nesting), "limit")
  end
  if keys > job.keys then return refuse(("a table has more than %d keys (limits.keys)"):format(job.keys), "limit") end
  value, after = new_table(math.min(items or 0, 1024), keys), first
  for index = 1, items or keys do
    local key = index
    if not items then
      key, after = read_string(bytes, after, stop)
    end
    if not after then return refuse("a key is not text") end
    if not items and after < stop and bytes[after] == 0xc0 then
      after = after + 1
    else
      value[key], after = msgpack.read_any(bytes, after, stop, depth + 1)
      if not after then return end
    end
  end
  return value, after
end

return msgpack
