-- The same stacks in love.physics, with its own number of iterations. Positions are read only for drawing.

local field = require("field")

local HEIGHT, SIZE, SPACING = 20, 32, 40

return function(count)
  local physics = love.physics
  physics.setMeter(32)
  local world, width, boxes = physics.newWorld(0, 980, false), math.ceil(count / HEIGHT) * SPACING, {}
  local function add(x, y, kind, shape)
    local body = physics.newBody(world, x, y, kind)
    physics.newFixture(body, shape, 1):setFriction(0.5)
    return body
  end
  add(width / 2, SIZE / 2, "static", physics.newRectangleShape(width, SIZE))
  local function place(index) return (math.floor(index / HEIGHT) + 0.5) * SPACING, -(index % HEIGHT + 0.5) * SIZE end
  for index = 1, count do
    local x, y = place(index - 1)
    boxes[index] = add(x, y, "dynamic", physics.newRectangleShape(SIZE, SIZE))
  end
  return {
    update = function(dt) world:update(dt) end,
    draw = function(batch)
      for _, body in ipairs(boxes) do
        batch:add(body:getX(), body:getY(), body:getAngle(), 1, 1, field.HALF_IMAGE, field.HALF_IMAGE)
      end
    end,
    work = function()
      local standing = 0
      for index, body in ipairs(boxes) do
        local x, y = place(index - 1)
        if math.abs(body:getX() - x) < SIZE / 2 and math.abs(body:getY() - y) < SIZE / 2 then
          standing = standing + 1
        end
      end
      return standing
    end,
  }
end
