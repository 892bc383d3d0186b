-- Planets from a table, with their names in three languages. Edit the files in assets/ while it runs.
local planets = neap.data.table("assets/planets.csv")
local strings = neap.data.translations("assets/strings.csv")

local Sky = neap.manager("Sky", { choice = 1 })

function Sky:update()
  if neap.input.pressed("key:space") then
    self.choice = self.choice % #strings.languages + 1
    strings.language = strings.languages[self.choice]
  end
end

local function draw_planet(planet, center_x, center_y)
  local angle = 2 * math.pi * neap.time.now / planet.year
  local x, y = center_x + planet.distance * math.cos(angle), center_y + planet.distance * math.sin(angle)
  neap.draw.circle(x, y, planet.size, { color = planet.color })
  neap.draw.text(strings:get(planet.id), x, y + planet.size + 2, { size = 14, pivot = { 0.5, 0 } })
  for _, moon in ipairs(planets:where("orbits", planet.id)) do
    draw_planet(moon, x, y)
  end
end

function Sky:draw()
  for _, star in ipairs(planets:where("orbits", nil)) do
    draw_planet(star, 400, 315)
  end
  neap.draw.text(strings:get("help", { count = #planets.rows }), 16, 12, { size = 18 })
end
