-- Plain data to and from bytes.

local data = require("core.data")
local failure = require("core.failure")
local native = require("native.config")
local strict = require("core.strict")

local formats = {}

---The path to a value that nests too deep is long, and its start tells enough.
local LONGEST_PATH = 300
---No format nests deeper, so what lies below is refused in any case.
local MAX_DEPTH = 200

---How to get a plain table of an engine object that is only data, such as a table's row.
---@param value any
---@return (fun(value: table): table)?
local function contents_getter(value)
  local metatable = type(value) == "table" and debug.getmetatable(value)
  return metatable and rawget(metatable, "__contents") or nil
end

---A copy with plain tables in place of such objects, and with the same cycles.
---@param value any
---@param copies table<table, table>
---@param depth integer
---@return any
local function with_contents(value, copies, depth)
  local get = contents_getter(value)
  if not get and not data.is_plain(value) or depth > MAX_DEPTH then return value end
  if not copies[value] then
    local copy = {}
    copies[value] = copy
    for key, item in next, get and get(value) or value do
      copy[key] = with_contents(item, copies, depth + 1)
    end
  end
  return copies[value]
end

---The bytes of a value. Raises with the path of whatever the format cannot hold.
---@param caller string The public function, for that message.
---@param format string
---@param value any
---@param is_pretty? boolean
---@param takes_rows? boolean Not for a save, from which a row would come back as a copy that is out of date.
---@return string
function formats.encode(caller, format, value, is_pretty, takes_rows)
  local bytes, path, culprit = native.encode(format, value, is_pretty or false)
  if takes_rows and contents_getter(culprit) then
    bytes, path, culprit = native.encode(format, with_contents(value, {}, 1), is_pretty or false)
  end
  if bytes then return bytes end
  ---@cast path string
  if #path > LONGEST_PATH then path = path:sub(1, LONGEST_PATH):gsub("[\192-\255][\128-\191]*$", "") .. "..." end
  local what = type(culprit) == "string" and culprit or strict.show(culprit) .. ", which is not plain data"
  if contents_getter(culprit) then what = what .. "; keep a row's key instead" end
  return (failure.raise("%s: 'value%s' is %s", caller, path, what))
end

---The value in some bytes, or nil and what is wrong in them.
---@param format string
---@param bytes string
---@param options neap.DecodeOptions
---@param path? string The file that they are from.
---@return any value
---@return string? message
function formats.decode(format, bytes, options, path)
  local value, message = native.decode(format, bytes, path, options.encoding, options.null)
  return value, message
end

return formats
