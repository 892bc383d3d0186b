-- Packets of random types, in both codecs, from a stranger in memory. Data that fits its type arrives as it was sent,
-- in whichever order and forms it is written. Any other payload arrives as data that fits, which can be sent on, or
-- ends that one connection with a reason.

local kit = require("fuzz_kit")
local net_kit = require("net_kit")
local net, step = neap.net, neap.test.step

local PACKETS, PACKET, REQUEST = 60, 6, 7
local LIMITS = { message_bytes = 2000, nesting = 6, keys = 20, values = 120 }
local NAMES = { "a", "ab", "b", "end", "_", "x1", ("n"):rep(31), ("n"):rep(32) }
local TEXTS = { "", "a", "é", '"\\%s\0\n', ("t"):rep(32), ("é"):rep(130) }
local INTEGERS = { 0, 1, -1, -33, 127, 128, 255, 256, 65536, -2 ^ 31, 2 ^ 32, 2 ^ 53 - 1, 1 - 2 ^ 53 }
local SCALARS = {
  bool = { true, false },
  int = INTEGERS,
  number = { 0.5, -0.1, 1e300, 5e-324, 2 ^ 53, 2 ^ 64, unpack(INTEGERS) },
  string = TEXTS,
  bytes = { "\255", "\xc3", unpack(TEXTS) },
}
-- stylua: ignore
local JUNK = {
  msgpack = {
    "\xc0", "\xc1", "\xc3", "\x80", "\x90", "\x91\xc0", "\x81\1\1", "\x81\xa1a\xc0", "\x82\xa1a\1\xa1a\2",
    "\xa1\xff", "\x81\xa1\xff\1", "\xd4\1\1", "\xca\x7f\xc0\0\0", "\xca\x3f\xc0\0\0", "\xcb\x7f\xf0\0\0\0\0\0\0",
    "\xcf" .. ("\xff"):rep(8), "\xd3\x80" .. ("\0"):rep(7), "\xdd\xff\xff\xff\xff", "\xdf\xff\xff\xff\xff",
    "\xdb\xff\xff\xff\xff", ("\x91"):rep(5) .. "\1", ("\x91"):rep(300), "\xdc\0\x70" .. ("\1"):rep(0x70),
  },
  json = {
    "null", "true", "{}", "[]", "[null]", '{"a":null}', '{"a":1,"a":2}', '{"1":1}', '"\\ud800"', '"\xff"', "-0", "1.5",
    "1e999", "18446744073709551615", "9007199254740993", ("["):rep(5) .. ("]"):rep(5), ("["):rep(300),
    "[" .. ("1,"):rep(111) .. "1]",
  },
}

local function big_endian(number, bytes)
  return bytes == 0 and "" or big_endian(math.floor(number / 256), bytes - 1) .. string.char(number % 256)
end

---Each codec's way to write a scalar, and a table of parts that are written already. MessagePack has several of each.
local function writers(dice)
  local function head(count, short, most, long)
    if count <= most and dice:chance(0.9) then return string.char(short + count) end
    return dice:chance(0.5) and string.char(long) .. big_endian(count, 2)
      or string.char(long + 1) .. big_endian(count, 4)
  end
  local msgpack = {
    pair = "",
    list = function(parts) return head(#parts, 0x90, 15, 0xdc) .. table.concat(parts) end,
    map = function(parts) return head(#parts, 0x80, 15, 0xde) .. table.concat(parts) end,
    scalar = function(value)
      if type(value) == "string" and utf8.len(value) and #value ~= 32 then
        return head(#value, 0xa0, 31, 0xda) .. value
      elseif type(value) == "number" and value % 1 == 0 and math.abs(value) < 2 ^ 53 and dice:chance(0.1) then
        return "\xd3" .. big_endian(value, 8)
      end
      return neap.data.encode("msgpack", value)
    end,
  }
  local json = {
    pair = ":",
    list = function(parts) return "[" .. table.concat(parts, ",") .. "]" end,
    map = function(parts) return "{" .. table.concat(parts, ",") .. "}" end,
    scalar = function(value) return neap.data.encode("json", value) end,
  }
  return { msgpack = msgpack, json = json }
end

local function wrap(declared, suffix, make)
  if type(declared) == "string" then return declared .. suffix end
  return make(declared)
end

---A type's declaration, and a function of a codec's name that makes data of that type.
local function new_type(dice, depth, kind)
  local kinds = { "bool", "int", "number", "string", "bytes", "any", "list", "record", "list", "record" }
  kind = kind or kinds[dice:integer(1, depth > 0 and #kinds or 6)]
  if kind == "any" then
    local inner = kinds[dice:integer(1, depth > 0 and #kinds or 5)]
    return kind, (select(2, new_type(dice, depth - 1, inner)))
  elseif SCALARS[kind] then
    return kind, function(codec) return dice:pick(codec == "json" and kind == "bytes" and TEXTS or SCALARS[kind]) end
  elseif kind == "list" then
    local declared, make = new_type(dice, depth - 1)
    return wrap(declared, "[]", net.list),
      function(codec)
        local list = {}
        for index = 1, dice:integer(1, 2) do
          list[index] = make(codec)
        end
        return list
      end
  end
  local declared, fields = {}, {}
  for _ = 1, dice:integer(0, 4) do
    local name, is_optional, field, make = dice:pick(NAMES), dice:chance(0.3), new_type(dice, depth - 1)
    if not declared[name] then
      declared[name], fields[#fields + 1] =
        is_optional and wrap(field, "?", net.optional) or field, { name, is_optional, make }
    end
  end
  return declared,
    function(codec)
      local record = {}
      for _, field in ipairs(fields) do
        if not field[2] or dice:chance(0.5) then record[field[1]] = field[3](codec) end
      end
      return record
    end
end

---The payload for `value`, each of whose values is junk with the chance `risk`.
local function write(dice, writer, junk, risk, value)
  if dice:chance(risk) then return dice:pick(junk) end
  if type(value) ~= "table" then return writer.scalar(value) end
  local keys, parts = kit.sorted_keys(value), {}
  if value[1] == nil and dice:chance(0.2) then dice:shuffle(keys) end
  for index, key in ipairs(keys) do
    local name = value[1] == nil and writer.scalar(dice:chance(risk) and dice:pick(NAMES) or key) .. writer.pair or ""
    parts[index] = name .. write(dice, writer, junk, risk, value[key])
  end
  return value[1] == nil and writer.map(parts) or writer.list(parts)
end

return function(dice)
  local writer_of, packets, makers, ends, got, ending = writers(dice), {}, {}, {}, nil, nil
  for id = 1, PACKETS do
    local declared, make = new_type(dice, dice:integer(1, 4), "record")
    packets[id], makers[id] = net.packet(id, "P" .. id, declared, { reply = id % 4 == 0 and declared or nil }), make
  end
  for _, codec in ipairs({ "msgpack", "json" }) do
    local server = assert(net.listen(0, { codec = codec, limits = LIMITS, heartbeat = 1e8, timeout = 1e9 }))
    server:on("disconnect", function(_, reason, cause) ending = cause .. ": " .. reason end)
    for _, packet in ipairs(packets) do
      server:on(packet, function(data, connection, reply)
        got = data
        -- Sending checks the data against its type by other code than receiving does.
        local ok, problem = pcall(reply or function() connection:send(packet, data) end, data)
        assert(ok or problem:find("limits.message_bytes") or problem:find("JSON cannot carry bytes"), problem)
      end)
    end
    ends[codec] = { server = server }
  end

  return function(note)
    local codec, id = dice:pick({ "msgpack", "msgpack", "json" }), dice:integer(1, PACKETS)
    local risk, data = dice:pick({ 0, 0, 0.03, 0.2 }), makers[id](codec)
    local payload = write(dice, writer_of[codec], JUNK[codec], risk, data)
    local kind = id % 4 == 0 and REQUEST or PACKET
    local sound = string.char(kind) .. big_endian(id, 2) .. (kind == REQUEST and "\0\0\0\1" or "") .. payload
    local frame = dice:chance(0.3) and kit.mangle(dice, sound, JUNK[codec]) or sound
    -- The host's own kinds of frame are the business of the target "connections".
    frame = string.char(frame == sound and kind or dice:pick({ kind, kind, kind, 6, 7, 8, 9 })) .. frame:sub(2)
    note(codec .. " " .. frame)

    local side = ends[codec]
    if not side.stranger then
      side.stranger = net_kit.stranger(side.server, codec)
      side.stranger:on("data", function() end)
    end
    got, ending = nil, nil
    side.stranger:write(net_kit.frame(frame:byte(), frame:sub(2)))
    step()
    local is_sound = risk == 0 and frame == sound
    if ending then
      side.stranger:close()
      side.stranger = nil
      assert(not got and (ending:find("^limit: ") or ending:find("^invalid: ") and not is_sound), ending)
      return kit.refusal(ending)
    end
    assert(got or frame:byte() > REQUEST, "it was neither handled nor refused")
    if is_sound then assert.same(data, got) end
    return "accepted"
  end
end
