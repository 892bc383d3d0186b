local Boss = require("components.boss")
local Enemy = require("components.enemy")
local Gun = require("components.gun")
local Stalker = require("components.stalker")
local Swimmer = require("components.swimmer")
local layers = require("layers")

local kinds = neap.data.table("assets/tables/enemies.csv")

local enemies = {}

local MINDS = {
  swimmer = function(kind, course)
    local spin = not kind.turns and (course.spin or 0)
    return Swimmer({ speed = kind.speed, heading = course.heading, turn = course.turn, spin = spin })
  end,
  stalker = function(kind, course) return Stalker({ speed = kind.speed, side = course.side, depth = course.depth }) end,
  boss = function() return Boss end,
}

---Made anew each time, so that a saved table shows in the next enemy.
---@param id string
---@param course? table<string, number> Where its formation sends it. Each mind takes what it has a use for.
---@return neap.Spec
function enemies.spec(id, course)
  local kind = kinds:get(id)
  return {
    name = kind.mind == "boss" and "Boss" or nil,
    layer = layers.ENEMIES,
    sprite = { image = kind.image, pivot = { 0.5, kind.pivot_y } },
    components = {
      Enemy({
        max_health = kind.health,
        radius = kind.radius,
        points = kind.points,
        gems = kind.gems,
        color = kind.color,
      }),
      MINDS[kind.mind](kind, course or {}),
      kind.pattern and Gun({ pattern = kind.pattern }),
    },
  }
end

return enemies
