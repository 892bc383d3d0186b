-- Packets, as named definitions.

local check = require("core.check")
local definitions = require("core.definitions")
local failure = require("core.failure")
local layouts = require("net.layouts")
local strict = require("core.strict")
local types = require("net.types")

local packets = {}

---@class net.Definition
---@field handle table
---@field id integer
---@field name string
---@field layout net.Layout
---@field reply net.Layout|false
---@field is_reliable boolean
---@field is_removed? boolean

---A kind of message. `neap.net.packet` declares one.
---@class neap.Packet
---@field id integer
---@field name string

local Packet = strict.class("a packet", {}, {
  id = function(packet) return packet[1].id end,
  name = function(packet) return packet[1].name end,
})

---@param value any
---@return boolean
function packets.is_packet(value) return debug.getmetatable(value) == Packet end
check.define("neap.Packet", "a packet, as neap.net.packet gives", packets.is_packet)

---@type table<integer, net.Definition>
packets.by_id = {}
---@type table<string, net.Definition>
local by_name = {}
---@type net.Definition[]
local in_order = {}

---@param packet net.Definition
---@param holder net.Definition
local function refuse_id(packet, holder)
  failure.raise("neap.net.packet: %s and %s both have the id %d", holder.name, packet.name, packet.id)
end

---Gives the ids out afresh after a reload, during which two packets may hold one, as when a packet is renamed.
---@param first Failure?
---@return Failure?
local function renumber(first)
  local by_id = {}
  for _, packet in ipairs(in_order) do
    if by_id[packet.id] then first = failure.attempt(first, nil, refuse_id, packet, by_id[packet.id]) end
    by_id[packet.id] = by_id[packet.id] or packet
  end
  packets.by_id = by_id
  return first
end

---@param id integer
---@param fields table
---@param options neap.PacketOptions
---@return table
local function describe(id, fields, options)
  local function layout(declared, path)
    if getmetatable(declared) then failure.raise("neap.net.packet: '%s' must be a plain table of fields", path) end
    return layouts.new(types.parse(declared, path, 0))
  end
  local is_reliable = options.channel ~= "unreliable"
  if options.reply and not is_reliable then
    failure.raise("neap.net.packet: a packet with a reply cannot be unreliable")
  end
  local reply = options.reply and layout(options.reply, "options.reply") or false
  return { id = id, layout = layout(fields, "fields"), reply = reply, is_reliable = is_reliable }
end

---@type DefinitionKind
packets.kind = {
  create = function(name, id, fields, options)
    if by_name[name] then failure.raise("neap.net.packet: there is already a packet named '%s'", name) end
    local packet = describe(id, fields, options)
    packet.name, packet.handle = name, setmetatable({ packet }, Packet)
    if not definitions.on_commit then
      if packets.by_id[id] then refuse_id(packet, packets.by_id[id]) end
      packets.by_id[id] = packet
    end
    by_name[name], in_order[#in_order + 1] = packet, packet
    return packet.handle
  end,

  revise = function(revision, name, id, fields, options)
    local packet = by_name[name]
    for key, value in pairs(describe(id, fields, options)) do
      local old = packet[key]
      packet[key] = value
      revision.on_failure(function() packet[key] = old end)
    end
  end,

  remove = function(name, first)
    local packet = by_name[name]
    by_name[name], packet.is_removed = nil, true
    for index = #in_order, 1, -1 do
      if in_order[index] == packet then table.remove(in_order, index) end
    end
    if packets.by_id[packet.id] == packet then packets.by_id[packet.id] = nil end
    return first
  end,
}

table.insert(definitions.after_reload, 1, renumber)

return packets
