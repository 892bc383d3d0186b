neap.events.on("ping", function() neap.events.emit("pong") end)

local Listening = neap.ui.panel("Listening")

function Listening.build() return neap.ui.stack() end
