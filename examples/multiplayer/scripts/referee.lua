-- The server. It seats two players, runs the match, and tells everyone how it stands.
local protocol = require("protocol")
local rules = require("rules")

local Referee =
  neap.component("Referee", { host = "127.0.0.1", port = protocol.PORT, rate = 200, seats = {}, tick = 0 })

function Referee:init()
  self.match = rules.new_match()
  self.server = self:own(assert(neap.net.listen(self.port, {
    host = self.host,
    transport = "udp",
    version = protocol.VERSION,
    timeout = 3,
    limits = { connections = 16, message_bytes = 256, message_rate = self.rate, queued_bytes = 2 ^ 16 },
  })))
  neap.log.info(("listening on %s:%d"):format(self.host, self.server.port))

  self:on(self.server, protocol.Join, function(_, connection, reply) self:seat(connection, reply) end)
  self:on(self.server, protocol.Steer, function(steer, connection)
    local player = connection.data
    if not player.side then return connection:kick("join first") end
    if steer.tick > player.tick then
      player.tick, player.direction = steer.tick, steer.direction
    end
  end)
  self:on(self.server, "disconnect", function(connection, reason)
    local side = connection.data.side
    if not side then return end
    self.seats[side] = nil
    neap.log.info(("player %d has left: %s"):format(side, reason))
  end)
end

function Referee:seat(connection, reply)
  local player = connection.data
  local side = player.side or not self.seats[1] and 1 or not self.seats[2] and 2
  if not side then return reply(nil, "Two are playing already") end
  self.seats[side], player.side, player.tick, player.direction = player, side, 0, 0
  neap.log.info(("player %d has joined from %s"):format(side, connection.host))
  reply({ side = side })
end

function Referee:fixed_update(dt)
  local match, is_playing = self.match, self.seats[1] ~= nil and self.seats[2] ~= nil
  for side, player in pairs(self.seats) do
    rules.steer(match, side, player.direction, dt)
  end
  if is_playing then rules.move_ball(match, dt) end
  self.tick = self.tick + 1
  local ball = { x = match.ball.x, y = match.ball.y }
  self.server:broadcast(protocol.State, { tick = self.tick, is_playing = is_playing, ball = ball, sides = match.sides })
end

return Referee
