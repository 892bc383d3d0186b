---@meta _
-- Generated from Neap's source; edits here are lost.

---@alias neap.DisconnectCause "closed"|"kicked"|"version"|"full"|"limit"|"invalid"|"timeout"|"lost"|"unreachable"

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

---Checks a message, and sends it at the end of the frame. Before the connection first opens, messages wait for it.
---@param packet neap.Packet
---@param data table?
---@return true? # ok Nil if the connection is closed or reconnecting.
---@return string? message
function Connection:send(packet, data) end

---Sends a packet that declares a reply. Awaiting the result gives `true` and the reply's data; or nil and "timeout",
---the other side's message, or why the connection broke.
---@param packet neap.Packet
---@param data table?
---@param options neap.RequestOptions?
---@return neap.Handle
function Connection:request(packet, data, options) end

---Sends bytes on a raw transport. On "raw_udp" they are one datagram.
---@param bytes string
---@return true? # ok Nil if the connection is closed or reconnecting.
---@return string? message
function Connection:write(bytes) end

---A handle that ends when the connection is open. Awaiting it gives `true` and the connection, or nil and why it has
---been given up.
---@return neap.Handle
function Connection:ready() end

---Handles a packet with `callback(data, connection, reply)`, or listens to "connect", "disconnect", "reconnecting" or
---"data". Inside a manager or a component, prefer `self:on(connection, event, callback)`, which ends with it.
---@param event any
---@param callback function
---@return neap.Handle
function Connection:on(event, callback) end

---Ends it, after what has been sent. The other side gets the reason, and may reconnect.
---@param reason string?
function Connection:close(reason) end

---Ends it as `close` does, but the other side does not reconnect by itself.
---@param reason string?
function Connection:kick(reason) end

---Changes the simulated network of this connection. With no options, it is a good one again.
---@param options neap.NetSimulation?
function Connection:simulate(options) end

---@class neap.RequestOptions
---@field timeout neap.Patience? Seconds, whatever the time scale is. 10 by default.
