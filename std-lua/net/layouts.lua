-- Code that checks and writes, or reads and checks, one type as MessagePack.
--
-- Each record and list gets functions of its own, so that a trace sees one type and has no loop over fields. They only
-- accept or decline, and a reader expects keys in the order in which a writer puts them. For what they decline,
-- `net.codecs` takes the general way. The only text of a game's in the source is field names, which are Lua names.

local msgpack = require("net.msgpack")

local layouts = {}

---@class net.Layout
---@field type net.Type
---@field write net.Writer
---@field read net.Reader
---@field depth integer How deep its declared tables nest.
---@field width integer The most fields that one of them has.

local HEAD = [[
local msgpack, W, R = ...
local type, next, rawget, copy, new = type, next, rawget, require("ffi").copy, require("table.new")
local room, read_count, write_count = msgpack.room, msgpack.read_count, msgpack.write_count
]]

local LIST = [[
local write, read = W[1], R[1]
return function(at, list)
  if type(list) ~= "table" then return end
  local count, is_list = msgpack.survey(list)
  at = (is_list or count == 0) and write_count(at, count, msgpack.LIST) or nil
  for index = 1, count do
    if not at then return end
    at = write(at, rawget(list, index))
  end
  return at
end, function(bytes, at, stop)
  local count, at = read_count(bytes, at, stop, msgpack.LIST)
  if not at then return end
  local list = new(math.min(count, 1024), 0)
  for index = 1, count do
    list[index], at = read(bytes, at, stop)
    if not at then return end
  end
  return list, at
end
]]

-- `key` steps along with the fields that are there, so it is nil at the end unless the table has others.
local RECORD = [[
return function(at, record)
  if type(record) ~= "table" then return end
  local start, count, key, bytes, value = at, 0, next(record)
  at = write_count(at, $count, msgpack.MAP)
  if not at then return end
  $writes
  if key ~= nil then return end
  room(start, 0)[start + $count_at] = $count_mark + count
  return at
end, function(bytes, at, stop)
  local left, at = read_count(bytes, at, stop, msgpack.MAP)
  if not at then return end
  $reads
  if left == 0 then return { $record }, at end
end
]]

local WRITE_FIELD = [[
  value = rawget(record, "$name")
  if value ~= nil then
    bytes = room(at, $length)
    if not bytes then return end
    copy(bytes + at, "$key", $length)
    at, count, key = W[$index](at + $length, value), count + 1, next(record, key)
    if not at then return end
  $otherwise end
]]

local READ_FIELD = [[
  local v$index
  if left > 0 and at + $length <= stop $matches then
    left, v$index, at = left - 1, R[$index](bytes, at + $length, stop)
    if not at then return end
  $otherwise end
]]

---@param template string
---@param values table<string, any>
---@return string
local function fill(template, values) return (template:gsub("%$([%a_]+)", values)) end

---@param record net.Type
---@return string
local function record_source(record)
  local writes, reads, fields = {}, {}, {}
  for index, name in ipairs(record.names) do
    local key = (#name < 32 and string.char(0xa0 + #name) or string.char(0xd9, #name)) .. name
    local values = {
      name = name,
      index = index,
      length = #key,
      key = key:gsub(".", function(byte) return ("\\%03d"):format(byte:byte()) end),
      matches = key:gsub(
        "()(.)",
        function(at, byte) return (" and bytes[at + %d] == %d"):format(at - 1, byte:byte()) end
      ),
      otherwise = record.fields[name].is_optional and "" or "else return",
    }
    writes[index], reads[index] = fill(WRITE_FIELD, values), fill(READ_FIELD, values)
    fields[index] = fill('["$name"] = v$index', values)
  end
  return fill(RECORD, {
    count = #writes,
    count_at = #writes < 16 and 0 or 2,
    count_mark = #writes < 16 and 0x80 or 0,
    writes = table.concat(writes),
    reads = table.concat(reads),
    record = table.concat(fields, ", "),
  })
end

---@param wanted net.Type
---@param depth integer How many tables it lies inside.
---@param layout table Learns the depth and the width.
---@return net.Writer, net.Reader
local function build(wanted, depth, layout)
  if wanted.kind == "any" then
    return function(at, value) return msgpack.write_any(at, value, depth) end, function(bytes, at, stop)
      return msgpack.read_any(bytes, at, stop, depth)
    end
  elseif msgpack.writers[wanted.kind] then
    return msgpack.writers[wanted.kind], msgpack.readers[wanted.kind]
  end
  local writers, readers = {}, {}
  if wanted.item then
    writers[1], readers[1] = build(wanted.item, depth + 1, layout)
  end
  for index, name in ipairs(wanted.names or {}) do
    writers[index], readers[index] = build(wanted.fields[name], depth + 1, layout)
  end
  layout.depth, layout.width = math.max(layout.depth, depth + 1), math.max(layout.width, #writers)
  local source = HEAD .. (wanted.item and LIST or record_source(wanted))
  local write, read = assert(load(source, "=neap:net.layout", "t"))(msgpack, writers, readers)
  return write, read
end

---@param wanted net.Type
---@return net.Layout
function layouts.new(wanted)
  local layout = { type = wanted, depth = 0, width = 0 }
  layout.write, layout.read = build(wanted, 0, layout)
  return layout
end

return layouts
