-- The twin of bench/net/neap, with the same arguments: love bench/net/love ROLE TRANSPORT [PORT CLIENTS COUNT WINDOW]
--
-- It is written to be fast in LÖVE. A message is two fields packed with love.data, with no names and no checks, and
-- TCP is read and written once for each connection and frame. While it waits for the next frame, it serves ENet.

local role, transport = arg[2], arg[3]
local port, clients, count, window = tonumber(arg[4]), tonumber(arg[5]), tonumber(arg[6]), tonumber(arg[7])

local pack, unpack, clock = love.data.pack, love.data.unpack, love.timer.getTime
local TEXT = ("x"):rep(32)

---A transport has `port`, `connect()`, `send(peer, number, text)`, `receive(handle)`, `flush()`,
---`idle(handle, seconds)`, and `peers`, a list of the tables that stand for its open connections.
local function tcp()
  local socket = require("socket")
  local net, listener = { peers = {} }, role == "server" and assert(socket.bind("127.0.0.1", 0, 128))

  local function add(stream)
    stream:settimeout(0)
    stream:setoption("tcp-nodelay", true)
    table.insert(net.peers, { stream = stream, unread = "", unsent = {} })
  end

  if listener then
    listener:settimeout(0)
    net.port = select(2, listener:getsockname())
  end

  function net.connect() add(assert(socket.connect("127.0.0.1", port))) end

  function net.send(peer, number, text)
    peer.unsent[#peer.unsent + 1] = pack("string", ">I4I4s1", 5 + #text, number, text)
  end

  function net.receive(handle)
    for stream in listener and listener.accept or function() end, listener do
      add(stream)
    end
    for _, peer in ipairs(net.peers) do
      local whole, _, part = peer.stream:receive(2 ^ 24, peer.unread)
      local bytes, at = whole or part, 1
      while at + 3 <= #bytes do
        local a, b, c, d = bytes:byte(at, at + 3)
        if at + 3 + ((a * 256 + b) * 256 + c) * 256 + d > #bytes then break end
        local number, text, after = unpack(">I4s1", bytes, at + 4)
        at = after
        handle(peer, { number = number, text = text })
      end
      peer.unread = bytes:sub(at)
    end
  end

  function net.flush()
    for _, peer in ipairs(net.peers) do
      local bytes = table.concat(peer.unsent)
      local sent, _, part = peer.stream:send(bytes)
      peer.unsent = sent and {} or { bytes:sub(part + 1) }
    end
  end

  function net.idle(_, seconds) love.timer.sleep(seconds) end

  return net
end

local function udp()
  local host = assert(require("enet").host_create(role == "server" and "127.0.0.1:0" or nil, 64))
  local net, by_end = { peers = {} }, {}
  net.port = role == "server" and host:get_socket_address():match("%d+$")

  function net.connect() host:connect("127.0.0.1:" .. port) end

  function net.send(peer, number, text) peer.other:send(pack("string", ">I4s1", number, text), 0, "reliable") end

  local function take(event, handle)
    if event.type == "connect" then
      by_end[event.peer] = { other = event.peer }
      table.insert(net.peers, by_end[event.peer])
    elseif event.type == "receive" then
      local number, text = unpack(">I4s1", event.data)
      handle(by_end[event.peer], { number = number, text = text })
    end
  end

  function net.receive(handle, milliseconds)
    -- This ENet reports an error when it has read 256 datagrams in one call, and loses nothing by it.
    local ok, event = pcall(host.service, host, milliseconds or 0)
    if not ok then event = host:check_events() end
    while event do
      take(event, handle)
      event = host:check_events()
    end
  end

  function net.flush() host:flush() end

  function net.idle(handle, seconds)
    local due = clock() + seconds
    while clock() < due do
      net.receive(handle, 1)
    end
  end

  return net
end

function love.run()
  io.stdout:setvbuf("line")
  local net, echoed, began = transport == "tcp" and tcp() or udp(), 0, nil

  local function handle(peer, echo)
    if role == "server" then return net.send(peer, echo.number, echo.text) end
    peer.echoed, echoed = peer.echoed + 1, echoed + 1
    assert(echo.number == peer.echoed and echo.text == TEXT, "an echo is missing or out of order")
  end

  if role == "server" then print(net.port) end
  for _ = 1, clients or 0 do
    net.connect()
  end
  local deadline = clock() + 10
  while role == "server" or echoed < clients * count and clock() < deadline do
    local due = clock() + 1 / 60
    net.receive(handle)
    for _, peer in ipairs(#net.peers == clients and net.peers or {}) do
      began, peer.echoed = began or clock(), peer.echoed or 0
      for number = (peer.sent or 0) + 1, math.min(peer.echoed + window, count) do
        net.send(peer, number, TEXT)
        peer.sent = number
      end
    end
    net.flush()
    if role == "server" or echoed < clients * count then net.idle(handle, math.max(0, due - clock())) end
  end
  print(('{"work": %d, "seconds": %f}'):format(echoed, clock() - began))
  return function() return 0 end
end
