-- Lua's own library tells a game things about its machine: the time zone, the size of the heap, and addresses. In a
-- game that is recorded or replayed, the first two pass the tape, and addresses give way to serial numbers.
--
-- Each wrapper leaves a wrong call to a tail call of the original, so that the error names the game's line.

---@diagnostic disable: duplicate-set-field

local game = require("core.sandbox")
local native = require("native.replay")
local time = require("native.time")

local DATE_FIELDS = { "year", "month", "day", "hour", "min", "sec", "wday", "yday" }
local HAS_ADDRESS = { table = true, ["function"] = true, thread = true, userdata = true }

function game.os.date(format, moment)
  moment = moment or time.unix()
  local ok, date = pcall(os.date, format, moment)
  if not ok or not date then return os.date(format, moment) end
  if type(date) == "string" then return (native.calendar(format or "", date)) end
  local numbers = { date.isdst and 1 or 0 }
  for index, field in ipairs(DATE_FIELDS) do
    numbers[index + 1] = date[field]
  end
  local next_number = native.calendar(format, table.concat(numbers, " ")):gmatch("%S+")
  date.isdst = next_number() == "1"
  for _, field in ipairs(DATE_FIELDS) do
    date[field] = tonumber(next_number())
  end
  return date
end

local plain_time = game.os.time
function game.os.time(date)
  local ok, moment = pcall(os.time, date or false)
  if not ok or not moment then return plain_time(date) end
  return tonumber(native.calendar("os.time", ("%.17g"):format(moment)))
end

function game.collectgarbage(...)
  if ... == "count" then return (native.memory(collectgarbage("count"))) end
  return collectgarbage(...)
end

function game.gcinfo() return math.floor(native.memory(collectgarbage("count"))) end

local serials, last_serial = setmetatable({}, { __mode = "k" }), 0

---@param value any
---@return any
local function without_address(value)
  if not HAS_ADDRESS[type(value)] then return value end
  local text, address = tostring(value), ("%p"):format(value)
  if type(text) ~= "string" or text:sub(-#address) ~= address then return text end
  if not serials[value] then
    last_serial = last_serial + 1
    serials[value] = last_serial
  end
  return ("%s0x%08x"):format(text:sub(1, -#address - 1), serials[value])
end

function game.tostring(...)
  if HAS_ADDRESS[type((...))] then return (without_address((...))) end
  return tostring(...)
end

local plain_print = game.print
function game.print(...)
  local values, count = { ... }, select("#", ...)
  for index = 1, count do
    values[index] = without_address(values[index])
  end
  plain_print(unpack(values, 1, count))
end

return {}
