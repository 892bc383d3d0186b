-- The servers and connections that the host knows, by number, and what waits to be sent on them.
--
-- A connection gathers a frame's messages in a buffer, so the host is called once for it and woken once for all.

local buffer = require("string.buffer")
local native = require("native.net")

local links = {}

---@type table<number, net.Peer>
links.peers = {}
---@type table<number, net.Host>
links.servers = {}

---A buffer that a burst has made larger than this is let go.
local KEPT_BYTES = 65536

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
  if peer.bytes_sent >= peer.config.limits.queued_bytes then return "too much is waiting for the connection to open" end
end

---@param peer net.Peer
---@param bytes any A pointer, or a string.
---@param length integer
---@param is_reliable boolean
function links.put(peer, bytes, length, is_reliable)
  local transport = peer.config.transport
  if transport == "raw_udp" then
    peer.datagrams = peer.datagrams or {}
    table.insert(peer.datagrams, bytes)
  elseif transport == "raw_tcp" then
    peer.ordered:put(bytes)
  elseif is_reliable or transport == "tcp" then
    peer.ordered:putcdata(bytes, length)
  else
    peer.loose = peer.loose or buffer.new()
    peer.loose:putcdata(bytes, length)
  end
  peer.messages_sent, peer.bytes_sent = peer.messages_sent + 1, peer.bytes_sent + length
  links.mark(peer)
end

---@param peer net.Peer
---@param gathered string.buffer|false
---@param is_reliable boolean
local function send(peer, gathered, is_reliable)
  local length = gathered and #gathered or 0
  if not gathered or length == 0 then return end
  if peer.state == "open" then native.send(peer.link, gathered:tostring(), is_reliable) end
  if length > KEPT_BYTES then
    gathered:free()
  else
    gathered:reset()
  end
end

---Hands what an open connection has gathered to the host. That of a broken one is dropped.
---@param peer net.Peer
function links.pass_on(peer)
  if peer.state == "connecting" then return end
  send(peer, peer.ordered, true)
  send(peer, peer.loose, false)
  if peer.datagrams and peer.state == "open" then
    for _, datagram in ipairs(peer.datagrams) do
      native.send(peer.link, datagram, false)
    end
  end
  peer.datagrams = false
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
