-- A landscape from a seed, with a firefly that follows the pointer. Space goes to the next seed.
local Land = neap.manager("Land", { seed = 1, x = 400, y = 200 })

function Land:init()
  local height, dice = neap.random.noise(self.seed, { octaves = 4 }), neap.random.stream(self.seed)
  self.outline, self.trees = { 800, 600, 0, 600 }, {}
  for x = 0, 800, 8 do
    local y = 400 + 220 * height(x / 250)
    table.move({ x, y }, 1, 2, #self.outline + 1, self.outline)
    if dice:chance(0.15) then
      local size, color = dice:integer(8, 16), dice:pick({ "#7bd88f", "#ffb347" }, { 4, 1 })
      table.insert(self.trees, { points = { x - size, y + 4, x, y - size * 3, x + size, y + 4 }, color = color })
    end
  end
end

function Land:update(dt)
  local x, y = neap.input.mouse_position()
  self.x, self.y = neap.math.damp(self.x, x, 0.3, dt), neap.math.damp(self.y, y, 0.3, dt)
  if neap.input.pressed("key:space") then
    self.seed = self.seed + 1
    self:init()
  end
end

function Land:draw()
  for _, tree in ipairs(self.trees) do
    neap.draw.polygon(tree.points, { color = tree.color })
  end
  neap.draw.polygon(self.outline, { color = "#3d5a40" })
  neap.draw.circle(self.x, self.y, 5, { color = "#fff59d" })
  neap.draw.text(neap.inspect({ seed = self.seed, trees = #self.trees }), 24, 24, { size = 24 })
end
