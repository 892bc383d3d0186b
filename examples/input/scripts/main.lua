-- A disc for each player, and a menu that rebinds the dash. The controls are in assets/input.toml.
local input = neap.input
input.load("assets/input.toml")

local COLORS = { "#7bd88f", "#ffb347", "#5ad4e6", "#fc618d" }
local Disc = neap.component("Disc", { player = 1, speed = 200 })

function Disc:update(dt)
  local node, x, y = self.node, input.vector("move", self.player)
  local distance = self.speed * dt
  if input.pressed("dash", self.player) then
    distance = 80
    input.rumble(0.15, { player = self.player })
  end
  node.x, node.y = (node.x + x * distance) % 800, (node.y + y * distance) % 450
  node.scale_x = math.max(0.5, math.min(4, node.scale_x * 1.2 ^ input.axis("grow", self.player)))
  node.scale_y = node.scale_x
end

local function join(player)
  if neap.scene.find("player " .. player) then return end
  local shape = { kind = "circle", radius = 16, color = COLORS[(player - 1) % #COLORS + 1] }
  local disc = Disc({ player = player })
  neap.scene.spawn({ name = "player " .. player, x = 300 + 50 * player, y = 260, shape = shape, components = { disc } })
end

local Game = neap.manager("Game", { last = "nothing yet" })

function Game:init()
  join(1)
  self:on("device_connected", function(_, player) join(player) end)
  self:on("control_pressed", function(control) self.last = ("%s (%s)"):format(input.label(control), control) end)
  self:on("action_pressed", function(action)
    if action == "menu" then self.menu = self:own(input.push_context("menu", { exclusive = true })) end
    if action == "close" then self.menu:cancel() end
    if action == "change_dash" then self.asking = self:own(input.rebind("dash")) end
  end)
end

function Game:prompt()
  if self.asking and self.asking.active then return "Press the new control for the dash" end
  if self.menu and self.menu.active then return "Enter changes the dash. Escape or Space goes back" end
  local dash = input.label(input.controls("dash")[1])
  return ("%s moves, %s dashes, the wheel resizes, Escape opens the menu"):format(input.label("key:wasd"), dash)
end

function Game:draw()
  neap.draw.text(self:prompt(), 24, 20, { size = 20 })
  neap.draw.text(("Last press: %s. Last device: %s"):format(self.last, input.last_device()), 24, 56)
  for index, device in ipairs(input.devices()) do
    local line = ("Player %d: %s"):format(device.player, device.name)
    neap.draw.text(line, 24, 64 + index * 24, { alpha = device.connected and 1 or 0.4 })
  end
  for index = 1, input.touch_count() do
    local _, x, y = input.touch(index)
    neap.draw.circle(x or 0, y or 0, 30, { stroke = 2 })
  end
end
