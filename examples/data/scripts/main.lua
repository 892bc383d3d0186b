-- Planets from a table, with their names in three languages. Edit the files in assets/ while it runs.
local planets = neap.data.table("assets/planets.csv")
local strings = neap.data.translations("assets/strings.csv")
local view = neap.data.load("assets/view.toml")

local Sky = neap.manager("Sky")

-- The chosen language and the sky's age outlast the run.
function Sky:init()
  self.age = neap.save.read("sky") or 0
  self:choose(neap.prefs.get("language", 1))
end

function Sky:destroyed() neap.save.write("sky", self.age) end

function Sky:choose(choice)
  self.choice = (choice - 1) % #strings.languages + 1
  strings.language = strings.languages[self.choice]
end

function Sky:update(dt)
  self.age = self.age + view.speed * dt
  if neap.input.pressed("key:space") then
    self:choose(self.choice + 1)
    neap.prefs.set("language", self.choice)
  end
end

local function draw_planet(planet, center_x, center_y)
  local angle = 2 * math.pi * Sky.age / planet.year
  local x, y = center_x + planet.distance * math.cos(angle), center_y + planet.distance * math.sin(angle)
  neap.draw.circle(x, y, planet.size, { color = planet.color })
  neap.draw.text(strings:get(planet.id), x, y + planet.size + 2, { size = 14, pivot = { 0.5, 0 } })
  for _, moon in ipairs(planets:where("orbits", planet.id)) do
    draw_planet(moon, x, y)
  end
end

function Sky:draw()
  for _, star in ipairs(planets:where("orbits", nil)) do
    draw_planet(star, view.center.x, view.center.y)
  end
  neap.draw.text(strings:get("help", { count = #planets.rows }), 16, 12, { size = 18 })
end
