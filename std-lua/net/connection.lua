-- A connection, as a game holds it.

local awaited = require("net.awaited")
local check = require("core.check")
local codecs = require("net.codecs")
local data_of = require("core.data")
local failure = require("core.failure")
local links = require("net.links")
local listening = require("net.listening")
local native = require("native.net")
local options_of = require("net.options")
local payloads = require("native.payloads")
local peers = require("net.peers")
local scope = require("core.scope")
local strict = require("core.strict")
local timers = require("core.timers")

local connections = {}

local PEER = 5
local REQUEST_SECONDS = 10
local MAX_DATAGRAM_BYTES = 65507
local UNSCALED = { unscaled = true }
local NOTHING = {}

---One side of a conversation: a client's connection to a server, or a server's to one client. As a handle it lasts
---until it is closed for good. While it is paused, what arrives waits.
---@class neap.Connection: neap.Handle
---@field id integer Counts up from 1 in each run of the game.
---@field state "connecting"|"open"|"reconnecting"|"closed"
---@field host string Of the other side.
---@field port integer Of the other side.
---@field data table For whatever you keep about it.
---@field reason string? Why it last broke or closed.
---@field cause neap.DisconnectCause? The same, in one word.
---@field rtt number? The smoothed round-trip time in seconds, once a heartbeat has come back.
---@field bytes_sent integer Of messages, with their framing. Heartbeats and resends do not count.
---@field bytes_received integer
---@field messages_sent integer
---@field messages_received integer
local Connection = {}

---@alias neap.DisconnectCause "closed"|"kicked"|"version"|"full"|"limit"|"invalid"|"timeout"|"lost"|"unreachable"

---@class neap.RequestOptions
---@field timeout? neap.Patience Seconds, whatever the time scale is. 10 by default.

---The definition of a packet that is about to be sent.
---@param title string
---@param config net.Config
---@param packet table
---@param is_request boolean
---@return net.Definition
function connections.sendable(title, config, packet, is_request)
  local definition = packet[1]
  if config.is_raw then failure.raise("%s: a raw transport has no packets; use Connection:write", title) end
  if definition.is_removed then failure.raise("%s: the packet %s is no longer declared", title, definition.name) end
  if is_request == not definition.reply then
    local advice = is_request and "declares no reply; use Connection:send" or "declares a reply; use Connection:request"
    failure.raise("%s: %s %s", title, definition.name, advice)
  end
  return definition
end

---Checks a message, and sends it at the end of the frame. Before the connection first opens, messages wait for it.
---@param packet neap.Packet
---@param data? table
---@return true? ok Nil if the connection is closed or reconnecting.
---@return string? message
function Connection:send(packet, data)
  local peer = self[PEER]
  local definition = connections.sendable("Connection:send", peer.config, packet, false)
  codecs.encode("Connection:send", peer.config, definition, codecs.PACKET, 0, data or NOTHING)
  local obstacle = links.obstacle(peer)
  if obstacle then return nil, obstacle end
  links.put(peer, definition.is_reliable)
  return true
end

---@param peer net.Peer
---@return integer
local function next_number(peer)
  peer.last_number = peer.last_number % (2 ^ 32 - 1) + 1
  return peer.last_number
end

---Sends a packet that declares a reply. Awaiting the result gives `true` and the reply's data; or nil and "timeout",
---the other side's message, or why the connection broke.
---@param packet neap.Packet
---@param data? table
---@param options? neap.RequestOptions
---@return neap.Handle
function Connection:request(packet, data, options)
  local peer, title = self[PEER], "Connection:request"
  local definition, number = connections.sendable(title, peer.config, packet, true), next_number(peer)
  codecs.encode(title, peer.config, definition, codecs.REQUEST, number, data or NOTHING)
  local request, obstacle = awaited.new(peer.requests, number, definition), links.obstacle(peer)
  if obstacle then
    awaited.settle(request, "failed", obstacle)
    return request
  end
  links.put(peer, true)
  local seconds = options and options.timeout or REQUEST_SECONDS
  local function give_up() failure.rethrow(awaited.settle(request, "failed", "timeout")) end
  if seconds < math.huge then timers.after(request, seconds, give_up, UNSCALED) end
  return request
end

---Sends bytes on a raw transport. On "raw_udp" they are one datagram.
---@param bytes string
---@return true? ok Nil if the connection is closed or reconnecting.
---@return string? message
function Connection:write(bytes)
  local peer = self[PEER]
  if not peer.config.is_raw then
    failure.raise("Connection:write: only a raw transport takes bytes; use Connection:send")
  end
  if peer.config.transport == "raw_udp" and #bytes > MAX_DATAGRAM_BYTES then
    failure.raise("Connection:write: a datagram has at most %d bytes, not %d", MAX_DATAGRAM_BYTES, #bytes)
  end
  local obstacle = links.obstacle(peer)
  if obstacle then return nil, obstacle end
  payloads.begin(0, 0, 0, #bytes)
  payloads.put_bytes(bytes)
  links.put(peer, true)
  return true
end

---A handle that ends when the connection is open. Awaiting it gives `true` and the connection, or nil and why it has
---been given up.
---@return neap.Handle
function Connection:ready()
  local peer = self[PEER]
  local opening = awaited.new(peer.openings, next_number(peer))
  if peer.state == "open" then awaited.settle(opening, "done", self) end
  if peer.state == "closed" then awaited.settle(opening, "failed", peer.reason) end
  return opening
end

---Handles a packet with `callback(data, connection, reply)`, or listens to "connect", "disconnect", "reconnecting" or
---"data". Inside a manager or a component, prefer `self:on(connection, event, callback)`, which ends with it.
---@param event any
---@param callback function
---@return neap.Handle
function Connection:on(event, callback)
  return (listening.on("Connection:on", scope.ambient, self[PEER], event, callback))
end

---Ends it, after what has been sent. The other side gets the reason, and may reconnect.
---@param reason? string
function Connection:close(reason) failure.rethrow(peers.finish(self[PEER], "closed", reason or "closed")) end

---Ends it as `close` does, but the other side does not reconnect by itself.
---@param reason? string
function Connection:kick(reason) failure.rethrow(peers.finish(self[PEER], "kicked", reason or "kicked")) end

---Changes the simulated network of this connection. With no options, it is a good one again.
---@param options? neap.NetSimulation
function Connection:simulate(options)
  local peer = self[PEER]
  local settings = data_of.copy(peer.config.settings)
  settings.simulate = options_of.simulation("Connection:simulate", options)
  if not peer.server then peer.config.settings = settings end
  native.configure(peer.link, settings)
end

local getters = {}
for _, name in ipairs({ "id", "state", "host", "port", "data", "reason", "cause", "rtt", unpack(peers.COUNTERS) }) do
  getters[name] = function(handle) return handle[PEER][name] or nil end
end

connections.class = scope.handle_class("a connection", {
  stop = function(handle, first) return peers.stop(handle[PEER], first) end,
  outcome = function(handle)
    if handle[scope.STATE] == "done" then return true, handle[PEER].reason end
    return nil, handle[scope.STATE] == "failed" and handle[PEER].reason or "cancelled"
  end,
}, Connection, getters)

function connections.class.__listen(owner, handle, event, callback)
  return (listening.on("Scope:on", owner, handle[PEER], event, callback))
end

check.define(
  "neap.Connection",
  "a connection",
  function(value) return debug.getmetatable(value) == connections.class end
)

---Begins a connection that nothing owns.
---@param title string
---@param host string
---@param port integer
---@param config net.Config
---@return net.Peer
function connections.dial(title, host, port, config)
  if #host == 0 or #host > 255 or host:find("[%c%s/]") or host:find("^[^:]*:[^:]*$") or not payloads.is_text(host) then
    failure.raise("%s: 'host' must be a name or an IP address, with no port, not %s", title, strict.show(host))
  end
  require("net.traffic")
  local peer = peers.new(connections.class, config, host:match("^%[(.*)%]$") or host, port)
  peers.dial(peer, 0)
  return peer
end

return connections
