-- A client. It sends its keys, and keeps the newest state that it has heard.
local protocol = require("protocol")

local Player = neap.component("Player", {
  host = "127.0.0.1",
  port = protocol.PORT,
  up = "key:up",
  down = "key:down",
  notice = "Connecting",
  side = false,
  state = false,
  tick = 0,
})

function Player:init()
  local options = { transport = "udp", version = protocol.VERSION, timeout = 3, reconnect = { max_delay = 2 } }
  self.connection = self:own(neap.net.connect(self.host, self.port, options))
  self:on(self.connection, "connect", function() self:task(self.join, self) end)
  self:on(self.connection, "disconnect", function(_, reason)
    self.side, self.state, self.notice = false, false, reason
  end)
  self:on(self.connection, protocol.State, function(state)
    if not self.state or state.tick > self.state.tick then self.state = state end
  end)
end

function Player:join()
  local ok, answer = neap.task.await(self.connection:request(protocol.Join))
  if ok then
    self.side, self.notice = answer.side, "Waiting for the other player"
  else
    self.notice = answer
  end
end

function Player:fixed_update()
  if not self.side then return end
  self.tick = self.tick + 1
  local direction = (neap.input.down(self.down) and 1 or 0) - (neap.input.down(self.up) and 1 or 0)
  self.connection:send(protocol.Steer, { tick = self.tick, direction = direction })
end

return Player
