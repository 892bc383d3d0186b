-- Rally: two paddles and a ball. The server decides everything, and a player only says which way to steer.
--
--   neap run examples/multiplayer --headless -- server [ADDRESS]    0.0.0.0 lets other machines in
--   neap run examples/multiplayer -- join [HOST]                    once for each player; steer with the arrow keys
--   neap run examples/multiplayer                                   all three in one, for two at one keyboard
local Player = require("player")
local Referee = require("referee")
local View = require("view")
local protocol = require("protocol")
local rules = require("rules")

local mode, host = neap.args[1], neap.args[2]

local function join(port) neap.scene.spawn({ components = { Player({ host = host, port = port }), View } }) end

local function play_alone()
  -- Its own players are trusted, and under --frames they run faster than real time.
  local referee = neap.scene.spawn({ name = "Referee", components = { Referee({ port = 0, rate = math.huge }) } })
  local port = referee:get(Referee).server.port
  neap.scene.spawn({ components = { Player({ port = port, up = "key:w", down = "key:s" }) } })
  join(port)
end

local Title = neap.component("Title")

function Title:update()
  if not neap.input.pressed("key:space") then return end
  self.node:destroy()
  play_alone()
end

function Title.draw()
  local words = "W and S against the arrow keys. Press Space to begin."
  neap.draw.text(words, rules.WIDTH / 2, rules.HEIGHT / 2, { pivot = { 0.5, 0.5 } })
end

if mode == "server" then
  neap.scene.spawn({ components = { Referee({ host = host }) } })
elseif mode == "join" then
  join(protocol.PORT)
else
  assert(mode == nil, "the first argument is 'server' or 'join'")
  neap.scene.spawn({ components = { Title } })
end
