-- What the specs of neap.net share.

local kit = {}

---A server and a client that is connected to it, and the server's side of that connection.
function kit.pair(server_options, client_options)
  local server = assert(neap.net.listen(0, server_options))
  local client = neap.net.connect("localhost", server.port, client_options or server_options)
  neap.test.step()
  return server, client, server:connections()[1]
end

---A list that gains the data of each such packet or event.
function kit.collect(source, event)
  local list = {}
  source:on(event, function(data) list[#list + 1] = data end)
  return list
end

---A list that gains "cause: reason" at each disconnection.
function kit.endings(source)
  local list = {}
  source:on("disconnect", function(_, reason, cause) list[#list + 1] = cause .. ": " .. reason end)
  return list
end

---A list that comes to hold what awaiting the handle gives.
function kit.outcome(handle)
  local result = {}
  neap.task.run(function()
    local ok, value = neap.task.await(handle)
    result[1], result[2] = ok or false, value
  end)
  return result
end

---A frame of the wire format.
function kit.frame(kind, body)
  local length = #body + 1
  return string.char(0, math.floor(length / 65536), math.floor(length / 256) % 256, length % 256, kind) .. body
end

---A raw client that has greeted a TCP server.
function kit.stranger(server, codec)
  local raw = neap.net.connect("localhost", server.port, { transport = "raw_tcp" })
  raw:write(kit.frame(1, ('{"neap":1,"version":"","codec":"%s"}'):format(codec or "msgpack")))
  neap.test.step(2)
  return raw
end

function kit.raises(text, action)
  local ok, message = pcall(action)
  assert.is_false(ok)
  if not message:find(text, 1, true) then error(("expected %q in %q"):format(text, message), 2) end
  assert.matches("^tests/net_", message)
end

return kit
