local Boss = require("components.boss")
local Enemy = require("components.enemy")
local Gun = require("components.gun")
local Stalker = require("components.stalker")
local Swimmer = require("components.swimmer")
local layers = require("layers")

---@type table<string, neap.Spec>
local enemies = {}

enemies.jelly = {
  layer = layers.ENEMIES,
  sprite = { image = "assets/images/jelly.png", pivot = { 0.5, 0.42 } },
  components = {
    Enemy({ max_health = 10, radius = 24, points = 200, gems = 2, color = "#d98bff" }),
    Swimmer({ speed = 70 }),
    Gun({ pattern = "pulse" }),
  },
}

enemies.darter = {
  layer = layers.ENEMIES,
  sprite = { image = "assets/images/darter.png" },
  components = {
    Enemy({ max_health = 2, radius = 17, points = 100, color = "#5cffb5" }),
    Swimmer({ speed = 230, spin = false }),
    Gun({ pattern = "snipe" }),
  },
}

enemies.urchin = {
  layer = layers.ENEMIES,
  sprite = { image = "assets/images/urchin.png" },
  components = {
    Enemy({ max_health = 36, radius = 30, points = 600, gems = 5, color = "#ffb35c" }),
    Swimmer({ speed = 45 }),
    Gun({ pattern = "pinwheel" }),
  },
}

enemies.squid = {
  layer = layers.ENEMIES,
  sprite = { image = "assets/images/squid.png", pivot = { 0.5, 0.45 } },
  components = { Enemy({ max_health = 24, radius = 22, points = 800, gems = 4, color = "#7fb0ff" }), Stalker },
}

enemies.angler = {
  name = "Boss",
  layer = layers.ENEMIES,
  sprite = { image = "assets/images/angler.png", pivot = { 0.5, 0.55 } },
  components = { Enemy({ max_health = 700, radius = 74, points = 10000, gems = 30, color = "#ff6fae" }), Boss },
}

return enemies
