-- The network's steps of a frame: handing out what has arrived, and sending what the frame has gathered.
--
-- The host gives a connection's frames as one string, whose lengths it has checked. The cursor into that string moves
-- before a handler runs, so a frame that stopped at an error goes on with the next message.

local awaited = require("net.awaited")
local beat = require("native.frame").beat
local chain = require("core.chain")
local codecs = require("net.codecs")
local connections = require("net.connection")
local events = require("core.events")
local failure = require("core.failure")
local frame = require("core.frame")
local links = require("net.links")
local listening = require("net.listening")
local native = require("native.net")
local packets = require("net.packets")
local payloads = require("native.payloads")
local peers = require("net.peers")
local scope = require("core.scope")
local strict = require("core.strict")

local PACKET, REQUEST, REPLY, FAILURE = codecs.PACKET, codecs.REQUEST, codecs.REPLY, codecs.FAILURE
local STATE, SUBJECT = scope.STATE, 9
---What an event that is held back takes in memory beside its text.
local EVENT_BYTES = 128

---The frames that are being handed out, and whose they are.
---@type { peer: net.Peer|false, text: string, at: integer }
local cursor = { peer = false, text = "", at = 0 }
---The connections that have events held back, and those of them that this frame has yet to look at, newest first.
---@type net.Peer[], net.Peer[]
local holding, releasing = {}, {}
local events_left = 0
---The packets that have come with nobody to handle them.
local unheard = {}

---@param peer net.Peer
---@return boolean
local function is_paused(peer)
  return peer.handle[STATE] == "paused" or peer.server and peer.server.handle[STATE] == "paused"
end

---Keeps an event of a paused connection for later.
---@param peer net.Peer
---@param is_first? boolean Whether it was under way, and so goes before the others.
local function hold(peer, kind, text, cause, is_first)
  local held = peer.held
  if not held then
    held = { first = 1, last = 0, bytes = 0 }
    peer.held, holding[#holding + 1] = held, peer
  end
  held.first, held.last = held.first - (is_first and 1 or 0), held.last + (is_first and 0 or 1)
  held[is_first and held.first or held.last], held.bytes = { kind, text, cause }, held.bytes + #text + EVENT_BYTES
  local most = peer.config.limits.queued_bytes
  if held.bytes <= most or not is_paused(peer) then return end
  local reason = ("more than %d bytes have come while it was paused (limits.queued_bytes)"):format(most)
  failure.rethrow(peers.finish(peer, "limit", reason))
end

---The function with which a handler answers a request.
---@param peer net.Peer
---@param packet net.Definition
---@param number integer
---@return fun(data: table?, message: string?)
local function replier(peer, packet, number)
  local link, is_answered = peer.link, false
  return function(data, message)
    if is_answered then failure.raise("reply: this %s has been answered already", packet.name) end
    if message == nil then
      codecs.encode("reply", peer.config, packet, REPLY, number, data == nil and {} or data)
    elseif data == nil and type(message) == "string" and payloads.is_text(message) then
      codecs.encode_failure(packet.id, number, message)
    else
      failure.raise(
        "reply: takes the reply's data, or nil and a message, not %s and %s",
        strict.show(data),
        strict.show(message)
      )
    end
    is_answered = true
    if peer.state == "open" and peer.link == link then links.put(peer, true) end
  end
end

---@param peer net.Peer
---@param packet net.Definition
---@param reply? function
local function miss(peer, packet, reply)
  if reply then return reply(nil, ("nothing handles %s"):format(packet.name)) end
  if unheard[packet] then return end
  unheard[packet] = true
  local side = peer.server and "the server" or "the client"
  require("native.system").log(
    "warn",
    ("the packet %s has come to %s, where nothing handles it"):format(packet.name, side)
  )
end

---Deals with a frame whose payload lies between two offsets.
---@param peer net.Peer
---@param bytes string
---@return Failure?
local function take_frame(peer, kind, id, number, bytes, payload, stop)
  if payload > stop then return (peers.finish(peer, "invalid", "a frame ends inside its header")) end
  local packet = packets.by_id[id]
  if not packet then return (peers.finish(peer, "invalid", ("an unknown packet with the id %d"):format(id))) end
  if (kind == PACKET) ~= not packet.reply then
    local problem = packet.reply and "must come as a request" or "declares no reply"
    return (peers.finish(peer, "invalid", ("%s %s"):format(packet.name, problem)))
  end
  local data, problem, cause
  if kind == FAILURE then
    data = bytes:sub(payload + 1, stop)
    problem, cause = not payloads.is_text(data) and "its failure is not text" or nil, "invalid"
  else
    data, problem, cause = codecs.decode(peer.config, packet, kind == REPLY, bytes, payload, stop)
  end
  if problem then
    return (
      peers.finish(peer, cause --[[@as string]], ("a bad %s: %s"):format(packet.name, problem))
    )
  end
  if kind == REPLY or kind == FAILURE then
    -- One that has timed out is no longer there.
    local request = peer.requests[number]
    return request
        and request[SUBJECT] == packet
        and awaited.settle(request, kind == REPLY and "done" or "failed", data)
      or nil
  end
  local reply = kind == REQUEST and replier(peer, packet, number) or nil
  local first, is_heard = listening.tell(nil, peer, packet.handle, data, peer.handle, reply)
  if not is_heard then miss(peer, packet, reply) end
  return first
end

local function take_frames()
  local peer, text =
    cursor.peer, --[[@as net.Peer]]
    cursor.text
  local length = #text
  while cursor.at < length and peer.state == "open" and not is_paused(peer) do
    local kind, id, number, payload, stop = payloads.read_head(text, cursor.at)
    peer.messages_received, peer.bytes_received = peer.messages_received + 1, peer.bytes_received + stop - cursor.at
    cursor.at = stop
    local problem = take_frame(peer, kind, id, number, text, payload, stop)
    if problem then failure.rethrow(problem) end
  end
  cursor.peer, cursor.text = false, ""
  if cursor.at < length and peer.state == "open" then hold(peer, "received", text:sub(cursor.at + 1), nil, true) end
end

---@param peer net.Peer
---@param kind string
---@param text string
---@param cause any
local function take(peer, kind, text, cause)
  if kind == "opened" then
    failure.rethrow(peers.open(peer))
  elseif kind == "closed" then
    failure.rethrow(peers.broken(peer, cause, text))
  elseif peer.config.is_raw then
    peer.messages_received, peer.bytes_received = peer.messages_received + 1, peer.bytes_received + #text
    failure.rethrow((listening.tell(nil, peer, "data", text, peer.handle)))
  else
    -- The watchdog is for scripts that never end, and peers must not be able to set it off by sending much.
    beat()
    cursor.peer, cursor.text, cursor.at = peer, text, 0
    take_frames()
  end
end

---@param server net.Host
---@param link number
---@param address string
---@return net.Peer
local function accept(server, link, address)
  local host, port = address:match("^%[?(.-)%]?:(%d+)$")
  local peer = peers.new(connections.class, server.config, host, tonumber(port) --[[@as integer]])
  peer.server, peer.link, links.peers[link] = server, link, peer
  chain.add(server.peers, peer)
  return peer
end

local function take_event()
  local kind, link, number, text, cause = native.next_event()
  local peer = links.peers[link]
  ---@cast text string
  if kind == "opened" and links.servers[number] then peer = accept(links.servers[number], link, text) end
  if kind == "refused" and links.servers[link] then
    events.emit(links.servers[link].handle, "refuse", text:match("^(%S*) "), text:match(" (.*)"), cause)
  elseif peer and kind == "round_trip" then
    peer.rtt = number or false
  elseif peer and (peer.held or is_paused(peer)) then
    hold(peer, kind, text, cause)
  elseif peer then
    take(peer, kind --[[@as string]], text, cause)
  end
end

---Hands out the next event that was held back for the last of `releasing`, or moves on from that.
local function release()
  local peer = releasing[#releasing]
  local held = peer.held
  if held and held.first <= held.last and not is_paused(peer) then
    local event = held[held.first]
    held[held.first], held.first, held.bytes = nil, held.first + 1, held.bytes - #event[2] - EVENT_BYTES
    return take(peer, event[1], event[2], event[3])
  end
  releasing[#releasing] = nil
  if held and held.first <= held.last then
    holding[#holding + 1] = peer
  else
    peer.held = false
  end
end

frame.add("input", {
  begin = function()
    links.flush()
    events_left = native.begin_events()
    for index = #holding, 1, -1 do
      releasing[#releasing + 1], holding[index] = holding[index], nil
    end
  end,
  run = function()
    if cursor.peer then take_frames() end
    while releasing[1] do
      release()
    end
    while events_left > 0 do
      events_left = events_left - 1
      take_event()
    end
  end,
})
frame.add("finish", { run = links.flush })
table.insert(frame.at_shutdown, links.flush)

return true
