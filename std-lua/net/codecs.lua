-- Between a packet's data and its frame. Every codec passes through MessagePack, which is where data is checked.

local failure = require("core.failure")
local ffi = require("ffi")
local msgpack = require("net.msgpack")
local native = require("native.net")
local strict = require("core.strict")
local types = require("net.types")

local job, room = msgpack.job, msgpack.room

local codecs = {}

---A codec of your own. The data that it is given has been checked, and what it gives back is checked.
---@class neap.Codec
---@field name string Both sides must have the same. At most 64 bytes.
---@field encode fun(data: table, packet: neap.Packet, is_reply: boolean): string
---@field decode fun(bytes: string, packet: neap.Packet, is_reply: boolean): table? Gives nil, or raises, to refuse them.

---The kinds of frame that are not the host's.
local PACKET, REQUEST, REPLY, FAILURE = 6, 7, 8, 9
codecs.PACKET, codecs.REQUEST, codecs.REPLY, codecs.FAILURE = PACKET, REQUEST, REPLY, FAILURE

---Another codec's payload may be far shorter than the MessagePack of the same data.
local MOST_SAVED = 16
local MAX_FAILURE_BYTES = 1000

local BYTES = ffi.typeof("const uint8_t *")

---@param config net.Config
---@param layout net.Layout
---@return boolean # Whether the declared tables alone keep within the limits.
local function begin(config, layout)
  local limits = config.limits
  job.size = config.codec == "msgpack" and limits.message_bytes or limits.message_bytes * MOST_SAVED
  job.nesting, job.keys, job.problem = limits.nesting, limits.keys, false
  return layout.depth <= job.nesting and layout.width <= job.keys
end

---Writes `data` at `at`, and gives its end; or nil, and what is wrong with it.
---@param config net.Config
---@param layout net.Layout
---@return integer?, string?
local function write(config, layout, at, data)
  local problem = not begin(config, layout) and types.explain(layout.type, data)
  local stop = not problem and layout.write(at, data)
  if stop then return stop end
  return nil, problem or not job.problem and types.explain(layout.type, data) or nil
end

---@return any
local function finish_frame(kind, id, number, stop)
  local bytes = room(0, 0)
  msgpack.put32(bytes, 0, stop - 4)
  bytes[4] = kind
  msgpack.put16(bytes, 5, id)
  if kind ~= PACKET then msgpack.put32(bytes, 7, bit.tobit(number)) end
  return bytes
end

---@param payload string
---@return integer? stop
local function place(at, payload)
  job.size = math.max(job.size, #payload)
  ffi.copy(room(at, #payload) + at, payload, #payload)
  return at + #payload
end

---@param config net.Config
---@param packet net.Definition
---@return string
local function translate(title, config, packet, kind, data, written)
  local codec = config.codec
  if codec == "json" then
    return native.to_json(written) or failure.raise("%s: %s: JSON cannot carry bytes", title, packet.name)
  end
  local payload = codec.encode(data, packet.handle, kind == REPLY)
  if type(payload) == "string" then return payload end
  return failure.raise("%s: the codec's 'encode' must give a string, not %s", title, strict.show(payload))
end

---Checks `data`, and makes its frame, which stays in the scratch buffer until the next call of this module.
---@param title string Who complains.
---@param config net.Config
---@param packet net.Definition
---@param kind integer
---@param number integer Of a request or a reply.
---@param data any
---@return any bytes, integer length
function codecs.encode(title, config, packet, kind, number, data)
  local at = kind == PACKET and 7 or 11
  local stop, problem = write(config, kind == REPLY and packet.reply or packet.layout, at, data)
  if stop and config.codec ~= "msgpack" then
    stop = place(at, translate(title, config, packet, kind, data, ffi.string(room(0, 0) + at, stop - at)))
  end
  if not stop or stop - at > config.limits.message_bytes then
    problem = problem or ("it is longer than %d bytes (limits.message_bytes)"):format(config.limits.message_bytes)
    failure.raise("%s: %s: %s", title, packet.name, problem)
  end
  return finish_frame(kind, packet.id, number, stop), stop --[[@as integer]]
end

---The frame that says why a request has no reply.
---@param id integer
---@param number integer
---@param message string
---@return any bytes, integer length
function codecs.encode_failure(id, number, message)
  if #message > MAX_FAILURE_BYTES then
    message = message:sub(1, MAX_FAILURE_BYTES):gsub("[\192-\255][\128-\191]*$", "")
  end
  local stop = place(11, message)
  return finish_frame(FAILURE, id, number, stop), stop --[[@as integer]]
end

---@param config net.Config
---@param layout net.Layout
---@return table? data, string? problem, string? cause
local function read(config, layout, bytes, at, stop)
  if begin(config, layout) then
    local data, after = layout.read(bytes, at, stop)
    if after == stop then return data end
  end
  local data, after = msgpack.read_any(bytes, at, stop, 0)
  if not after then
    return nil,
      job.problem, --[[@as string]]
      job.cause
  end
  local problem = after < stop and "there are bytes after its end" or types.explain(layout.type, data)
  if problem then return nil, problem, "invalid" end
  return data
end

---The checked data of a payload; or nil, what is wrong with it, and the cause of the disconnection.
---@param config net.Config
---@param packet net.Definition
---@param is_reply boolean
---@return table? data, string? problem, string? cause
function codecs.decode(config, packet, is_reply, bytes, at, stop)
  local codec, layout, most = config.codec, is_reply and packet.reply or packet.layout, config.limits.message_bytes
  if stop - at > most then return nil, ("it is longer than %d bytes (limits.message_bytes)"):format(most), "limit" end
  if codec == "msgpack" then return read(config, layout, bytes, at, stop) end
  local payload = ffi.string(bytes + at, stop - at)
  if codec == "json" then
    local packed, problem = native.from_json(payload)
    if not packed then return nil, ("it is not JSON: %s"):format(problem), "invalid" end
    -- A pointer alone does not keep a string from the collector.
    codecs.anchor = packed
    return read(config, layout, ffi.cast(BYTES, packed), 0, #packed)
  end
  local ok, data = pcall(codec.decode, payload, packet.handle, is_reply)
  if not ok or data == nil then
    return nil, ("the codec refuses it%s"):format(ok and "" or ": " .. tostring(data)), "invalid"
  end
  local fits, problem = write(config, layout, 0, data)
  if fits then return data end
  return nil,
    problem or "it is too large (limits.message_bytes)",
    (not problem or problem:find("(limits.", 1, true)) and "limit" or "invalid"
end

return codecs
