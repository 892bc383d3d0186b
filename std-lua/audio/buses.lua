-- Buses: named groups of sounds.

local check = require("core.check")
local failure = require("core.failure")
local native = require("native.audio")
local strict = require("core.strict")

local buses = {}

---A factor on loudness, from 0 to 100.
---@alias neap.Volume number
check.define_range("neap.Volume", 0, 100)

---A group of sounds. Every bus goes through the one named "master".
---@class neap.Bus
---@field name string Read-only.
---@field volume neap.Volume A factor on all its sounds. 1 at first.
---@field muted boolean Whether its sounds play on in silence.
---@field paused boolean Whether its sounds are held where they are.

local INDEX, NAME, VOLUME, MUTED, PAUSED = 1, 2, 3, 4, 5
local _, MAX_BUSES = native.limits()

local checkers = check.fields("a bus", "neap.Bus")
local getters, setters = { name = function(bus) return bus[NAME] end }, {}
for name, field in pairs({ volume = VOLUME, muted = MUTED, paused = PAUSED }) do
  getters[name] = function(bus) return bus[field] end
  setters[name] = function(bus, value)
    checkers[name](value)
    bus[field] = value
    native.set_bus(bus[INDEX], bus[MUTED] and 0 or bus[VOLUME], bus[PAUSED])
  end
end
local Bus = strict.class("a bus", {}, getters, setters)
Bus.__ranges = check.ranges("neap.Bus")

---@type table<string, table>
local by_name = {}
local count = 0

---The bus with this name, which is made if need be.
---@param name string
---@return neap.Bus
function buses.add(name)
  if not by_name[name] then
    if count == MAX_BUSES then failure.raise("neap.audio.add_bus: a game has at most %d buses", MAX_BUSES) end
    by_name[name], count = setmetatable({ count, name, 1, false, false }, Bus), count + 1
  end
  return by_name[name]
end

---@param name string
---@param caller string
---@return neap.Bus
---@return integer index
function buses.find(name, caller)
  local bus = by_name[name]
  if not bus then failure.raise("%s: there is no bus '%s'%s", caller, name, strict.hint(name, by_name)) end
  return bus, bus[INDEX]
end

for _, name in ipairs({ "master", "music", "sfx" }) do
  buses.add(name)
end

return buses
