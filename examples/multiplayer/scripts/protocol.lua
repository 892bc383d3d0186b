-- What the server and the players agree on.
local net = neap.net

local protocol = { PORT = 7777, VERSION = 1 }

protocol.Join = net.packet(1, "Join", {}, { reply = { side = "integer" } })

-- Both are sent over and over, so one that is lost does not matter. `tick` tells one that has been overtaken.
protocol.Steer = net.packet(2, "Steer", { tick = "integer", direction = "number" }, { channel = "unreliable" })
protocol.State = net.packet(3, "State", {
  tick = "integer",
  is_playing = "boolean",
  ball = { x = "number", y = "number" },
  sides = net.list({ y = "number", score = "integer" }),
}, { channel = "unreliable" })

return protocol
