-- The servers and connections that the host knows, by number, and what waits to be sent on them.
--
-- A connection gathers a frame's messages, so the network's thread gets one piece for it and is woken once for all.

local native = require("native.net")

local links = {}

---@type table<number, net.Peer>
links.peers = {}
---@type table<number, net.Host>
links.servers = {}

---The host's lanes.
local ORDERED, LOOSE, DATAGRAM = 0, 1, 2

---What a datagram takes in memory beside its bytes.
local DATAGRAM_BYTES = 32

local last_link = -1
---@type net.Peer[]
local dirty = {}

---A new number. The host keeps the even ones for the connections that it accepts.
---@return integer
function links.next()
  last_link = last_link + 2
  return last_link
end

---Has the next flush pass on what a connection has gathered.
---@param peer net.Peer
function links.mark(peer)
  if not peer.is_dirty then
    peer.is_dirty, dirty[#dirty + 1] = true, peer
  end
end

---Why nothing can be sent on a connection now, if so. Before it first opens, messages wait.
---@param peer net.Peer
---@return string?
function links.obstacle(peer)
  if peer.state == "open" then return nil end
  if peer.state ~= "connecting" then return ("the connection is %s: %s"):format(peer.state, peer.reason) end
  if peer.gathered >= peer.config.limits.queued_bytes then return "too much is waiting for the connection to open" end
end

---Hands what an open connection has gathered to the host. That of a broken one is dropped.
---@param peer net.Peer
function links.pass_on(peer)
  if peer.state == "connecting" then return end
  native.pass_on(peer.id, peer.state == "open" and peer.link or nil)
  peer.gathered = 0
end

---Sends the host's draft on a connection.
---@param peer net.Peer
---@param is_reliable boolean
function links.put(peer, is_reliable)
  local transport = peer.config.transport
  local lane = transport == "raw_udp" and DATAGRAM or transport == "udp" and not is_reliable and LOOSE or ORDERED
  local length = native.post(peer.id, lane)
  peer.messages_sent, peer.bytes_sent = peer.messages_sent + 1, peer.bytes_sent + length
  peer.gathered = peer.gathered + length + (lane == DATAGRAM and DATAGRAM_BYTES or 0)
  links.mark(peer)
  -- The host enforces the limit on what waits, so a loop that sends without end has to reach it.
  if peer.gathered > peer.config.limits.queued_bytes then
    links.pass_on(peer)
    native.flush()
  end
end

function links.flush()
  for index = 1, #dirty do
    local peer = dirty[index]
    dirty[index], peer.is_dirty = nil, false
    links.pass_on(peer)
  end
  native.flush()
end

return links
