local driver = ...
local case, edit, eq, frames, list = driver.case, driver.edit, driver.eq, driver.frames, driver.list

local FILES = {
  protocol = [[
local protocol = {}
protocol.Say = neap.net.packet(1, "Say", { text = "string" })
protocol.Wave = neap.net.packet(2, "Wave")
return protocol]],
  main = [[
local protocol = require("protocol")
heard = {}
server = assert(neap.net.listen(7000, { limits = { keys = 10 } }))
server:on(protocol.Say, function(say) table.insert(heard, "old " .. say.text .. (say.mood or "")) end)
client = neap.net.connect("localhost", 7000, { timeout = 20 })]],
}

local function say(data)
  assert(_G.client:send(require("protocol").Say, data))
  frames(1)
end

case("an edited handler and packet go on over the same connection", FILES, function()
  frames(1)
  local side, Say = _G.server:connections()[1], require("protocol").Say
  say({ text = "a" })
  edit("main", '"old "', '"new "', "protocol", 'text = "string"', 'text = "string", mood = "string?"')
  say({ text = "b", mood = "!" })
  list(_G.heard, "old a new b!")
  eq(require("protocol").Say, Say)
  eq(_G.server:connections()[1], side)
end)

case("edited options reach a server and a client that stay connected", FILES, function()
  frames(1)
  local server, client, side = _G.server, _G.client, _G.server:connections()[1]
  edit("main", "keys = 10", "message_bytes = 20", "main", "timeout = 20", "timeout = 30")
  say({ text = "short" })
  eq(_G.server, server)
  eq(_G.client, client)
  list({ side.state, unpack(_G.heard) }, "open old short")
  say({ text = ("long"):rep(10) })
  eq(side.cause, "limit")
end)

case("a reload that fails leaves the server as it was", FILES, function()
  frames(1)
  driver.refused("main", "keys = 10 } }))", "message_bytes = 1 } })) error('no')")
  say({ text = "a" })
  list(_G.heard, "old a")
end)

case("an edited port moves the server and its handlers", FILES, function()
  frames(1)
  local old = _G.server
  edit("main", "listen(7000", "listen(7001", "main", '"localhost", 7000', '"localhost", 7001')
  frames(1)
  say({ text = "a" })
  list({ tostring(old.active), _G.server.port, _G.server.count, unpack(_G.heard) }, "false 7001 1 old a")
end)

case("packets can swap ids and change names", FILES, function()
  frames(1)
  edit("protocol", '1, "Say"', '2, "Speak"', "protocol", '2, "Wave"', '1, "Wave"')
  say({ text = "a" })
  list({ require("protocol").Say.id, unpack(_G.heard) }, "2 old a")
end)
