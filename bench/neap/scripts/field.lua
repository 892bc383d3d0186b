-- What the scenes have in common.

local field = { WIDTH = 1280, HEIGHT = 720, IMAGE = "assets/speck.png" }

---Spreads things evenly over the screen, with no random numbers for the engines to disagree on.
---@param index integer
---@return number x
---@return number y
function field.place(index) return index * 0.7548776662 % 1 * field.WIDTH, index * 0.5698402910 % 1 * field.HEIGHT end

---Moves a drifter, which comes back in at the opposite edge.
---@param self neap.Component
---@param dt number
function field.drift(self, dt)
  local node = self.node
  node.x = (node.x + self.speed_x * dt) % field.WIDTH
  node.y = (node.y + self.speed_y * dt) % field.HEIGHT
  node.rotation = node.rotation + dt
end

---@param count integer
---@param update fun(self: neap.Component, dt: number)
---@param area? neap.AreaSpec
---@return BenchScene
function field.drifters(count, update, area)
  local Drifter = neap.component("Drifter", { speed_x = 0, speed_y = 0 })
  Drifter.update = update
  for index = 1, count do
    local x, y = field.place(index)
    local drifter = Drifter({ speed_x = index % 181 - 90, speed_y = index % 127 - 63 })
    neap.scene.spawn({ x = x, y = y, sprite = { image = field.IMAGE }, area = area, components = { drifter } })
  end
  return {
    work = function()
      local sum = 0
      for drifter in neap.scene.each(Drifter) do
        sum = sum + drifter.node.x + drifter.node.y + drifter.node.rotation
      end
      return sum
    end,
  }
end

return field
