-- Plain data to and from bytes.

local failure = require("core.failure")
local native = require("native.config")
local strict = require("core.strict")

local formats = {}

---The path to a value that nests too deep is long, and its start tells enough.
local LONGEST_PATH = 300

---The bytes of a value. Raises with the path of whatever the format cannot hold.
---@param caller string The public function, for that message.
---@param format string
---@param value any
---@param is_pretty? boolean
---@return string
function formats.encode(caller, format, value, is_pretty)
  local bytes, path, culprit = native.encode(format, value, is_pretty or false)
  if bytes then return bytes end
  ---@cast path string
  if #path > LONGEST_PATH then path = path:sub(1, LONGEST_PATH):gsub("[\192-\255][\128-\191]*$", "") .. "..." end
  local what = type(culprit) == "string" and culprit or strict.show(culprit) .. ", which is not plain data"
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
