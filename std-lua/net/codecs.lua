-- Between a packet's data and its frame. Every codec passes through MessagePack, which is where data is checked.

local failure = require("core.failure")
local msgpack = require("net.msgpack")
local native = require("native.payloads")
local strict = require("core.strict")
local types = require("net.types")

local job = msgpack.job

local codecs = {}

---A codec of your own. The data that it is given has been checked, and what it gives back is checked.
---@class neap.Codec
---@field name string Both sides must have the same. At most 64 bytes.
---@field encode fun(data: table, packet: neap.Packet, is_reply: boolean): string
---@field decode fun(bytes: string, packet: neap.Packet, is_reply: boolean): table? Nil or an error refuses them.

---The kinds of frame that are not the host's.
local PACKET, REQUEST, REPLY, FAILURE = 6, 7, 8, 9
codecs.PACKET, codecs.REQUEST, codecs.REPLY, codecs.FAILURE = PACKET, REQUEST, REPLY, FAILURE

---Another codec's payload may be far shorter than the MessagePack of the same data.
local MOST_SAVED = 16
local MAX_FAILURE_BYTES = 1000

local TOO_LONG = "it is longer than %d bytes (limits.message_bytes)"

---@param config net.Config
---@param layout net.Layout
---@return boolean # Whether the declared tables alone keep within the limits.
local function begin(config, layout)
  local limits = config.limits
  job.nesting, job.keys, job.values, job.left = limits.nesting, limits.keys, limits.values, limits.values
  return layout.depth <= job.nesting and layout.width <= job.keys
end

---Adds `data` to the draft, or gives what is wrong with it.
---@param config net.Config
---@param layout net.Layout
---@return string?
local function write(config, layout, data)
  local problem = not begin(config, layout) and types.explain(layout.type, data) or nil
  if problem or layout.write("", data) then return problem end
  if job.left < 0 then return msgpack.TOO_MANY:format(job.values) end
  return native.fits() and types.explain(layout.type, data) or TOO_LONG:format(config.limits.message_bytes)
end

---The payload in another codec of the data that is in the draft.
---@param title string
---@param config net.Config
---@param packet net.Definition
---@param is_reply boolean
---@return string
local function translate(title, config, packet, is_reply, data)
  if config.codec == "json" then
    return native.to_json() or failure.raise("%s: %s: JSON cannot carry bytes", title, packet.name)
  end
  local payload = config.codec.encode(data, packet.handle, is_reply)
  if type(payload) == "string" then return payload end
  return failure.raise("%s: the codec's 'encode' must give a string, not %s", title, strict.show(payload))
end

---Checks `data`, and makes its frame the host's draft.
---@param title string Who complains.
---@param config net.Config
---@param packet net.Definition
---@param kind integer
---@param number integer Of a request or a reply.
---@param data any
function codecs.encode(title, config, packet, kind, number, data)
  local is_final, most = config.codec == "msgpack", config.limits.message_bytes
  native.begin(kind, packet.id, number, is_final and most or most * MOST_SAVED)
  local problem = write(config, kind == REPLY and packet.reply or packet.layout, data)
  if not problem and not is_final then
    local payload = translate(title, config, packet, kind == REPLY, data)
    native.begin(kind, packet.id, number, most)
    problem = not native.put_bytes(payload) and TOO_LONG:format(most) or nil
  end
  if problem then failure.raise("%s: %s: %s", title, packet.name, problem) end
end

---Makes the draft the frame that says why a request has no reply.
---@param id integer
---@param number integer
---@param message string
function codecs.encode_failure(id, number, message)
  native.begin(FAILURE, id, number, MAX_FAILURE_BYTES)
  local is_short = #message <= MAX_FAILURE_BYTES
  native.put_bytes(is_short and message or message:sub(1, MAX_FAILURE_BYTES):gsub("[\192-\255][\128-\191]*$", ""))
end

---@param config net.Config
---@param layout net.Layout
---@return table? data, string? problem, string? cause
local function read(config, layout, bytes, at, stop)
  if begin(config, layout) then
    local data, after = layout.read(bytes, at, stop, "")
    if after == stop then return data end
  end
  job.left = job.values
  local data, after = msgpack.read_any(bytes, at, stop, "", 0)
  if not after then return nil, job.problem, job.cause end
  local problem = after < stop and "there are bytes after its end" or types.explain(layout.type, data)
  if problem then return nil, problem, "invalid" end
  return data
end

---The checked data of the payload between two offsets; or nil, what is wrong with it, and the cause to disconnect with.
---@param config net.Config
---@param packet net.Definition
---@param is_reply boolean
---@param bytes string
---@return table? data, string? problem, string? cause
function codecs.decode(config, packet, is_reply, bytes, at, stop)
  local codec, layout, most = config.codec, is_reply and packet.reply or packet.layout, config.limits.message_bytes
  if stop - at > most then return nil, TOO_LONG:format(most), "limit" end
  if codec == "msgpack" then return read(config, layout, bytes, at, stop) end
  local payload = bytes:sub(at + 1, stop)
  if codec == "json" then
    local packed, problem = native.from_json(payload)
    if not packed then return nil, ("it is not JSON: %s"):format(problem), "invalid" end
    return read(config, layout, packed, 0, #packed)
  end
  local ok, data = pcall(codec.decode, payload, packet.handle, is_reply)
  if not ok then return nil, "the codec cannot read it: " .. tostring(data), "invalid" end
  if data == nil then return nil, "the codec refuses it", "invalid" end
  native.begin(0, 0, 0, most * MOST_SAVED)
  local problem = write(config, layout, data)
  if problem then return nil, problem, problem:find("(limits.", 1, true) and "limit" or "invalid" end
  return data
end

return codecs
