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
local type, next, rawget, new, native = type, next, rawget, require("table.new"), require("native.payloads")
local job = msgpack.job
local put_count, read_count, LIST, MAP = native.put_number, native.read, msgpack.LIST, msgpack.MAP
]]

local LIST = [[
local write, read = W[1], R[1]
return function(key, list)
  if type(list) ~= "table" then return false end
  local count, is_list = msgpack.survey(list)
  job.left = job.left - count
  if count > 0 and not is_list or job.left < 0 or not put_count(key, LIST, count) then return false end
  for index = 1, count do
    if not write("", rawget(list, index)) then return false end
  end
  return true
end, function(bytes, at, stop, key)
  local count, at = read_count(bytes, at, stop, key, LIST)
  job.left = job.left - count
  if at == 0 or job.left < 0 then return end
  local list = new(math.min(count, 1024), 0)
  for index = 1, count do
    list[index], at = read(bytes, at, stop, "")
    if not at then return end
  end
  return list, at
end
]]

-- `other` steps along with the fields that are there, so it is nil at the end unless the table has more keys.
local RECORD = [[
return function(key, record)
  if type(record) ~= "table" then return false end
  local count, other = 0, next(record)
  $counts
  job.left = job.left - count
  return other == nil and job.left >= 0 and put_count(key, MAP, count) $writes
end, function(bytes, at, stop, key)
  local left, at = read_count(bytes, at, stop, key, MAP)
  job.left = job.left - left
  if at == 0 or job.left < 0 then return end
  local after
  $reads
  if left == 0 then return { $record }, at end
end
]]

local COUNT_FIELD = [[
  local v$index = rawget(record, "$name")
  if v$index ~= nil then count, other = count + 1, (next(record, other)) $otherwise end
]]
local WRITE_FIELD = [[ and (v$index == nil or W[$index]("$key", v$index))]]
local READ_FIELD = [[
  local v$index
  if left > 0 then v$index, after = R[$index](bytes, at, stop, "$key") else after = nil end
  if after then left, at = left - 1, after $otherwise end
]]

---@param template string
---@param values table<string, any>
---@return string
local function fill(template, values) return (template:gsub("%$([%a_]+)", values)) end

---@param record net.Type
---@return string
local function record_source(record)
  local parts = { counts = COUNT_FIELD, writes = WRITE_FIELD, reads = READ_FIELD, record = '["$name"] = v$index, ' }
  local source = { counts = "", writes = "", reads = "", record = "" }
  for index, name in ipairs(record.names) do
    local values = {
      name = name,
      index = index,
      key = (#name < 32 and ("\\%03d"):format(0xa0 + #name) or ("\\217\\%03d"):format(#name)) .. name,
      otherwise = record.fields[name].is_optional and "" or "else return",
    }
    for part, template in pairs(parts) do
      source[part] = source[part] .. fill(template, values)
    end
  end
  return fill(RECORD, source)
end

---@param wanted net.Type
---@param depth integer How many tables it lies inside.
---@param layout table Learns the depth and the width.
---@return net.Writer, net.Reader
local function build(wanted, depth, layout)
  if wanted.kind == "any" then
    local function write(key, value) return msgpack.write_any(key, value, depth) end
    return write, function(bytes, at, stop, key) return msgpack.read_any(bytes, at, stop, key, depth) end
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
