-- A square world of sprites that the camera crosses diagonally. One in a thousand turns.

local field = require("field")

local SPACING, PAN_X, PAN_Y = 16, 520, 300

return function(count)
  local columns, windmills = math.ceil(math.sqrt(count)), {}
  for index = 0, count - 1 do
    local x, y = index % columns * SPACING, math.floor(index / columns) * SPACING
    local node = neap.scene.spawn({ x = x, y = y, sprite = { image = field.IMAGE } })
    if index % 1009 == 0 then table.insert(windmills, node) end
  end
  local eye = neap.scene.spawn({ x = field.WIDTH / 2, y = field.HEIGHT / 2, camera = {} })
  return {
    update = function(dt)
      eye.x, eye.y = eye.x + PAN_X * dt, eye.y + PAN_Y * dt
      for _, windmill in ipairs(windmills) do
        windmill.rotation = windmill.rotation + dt
      end
    end,
    work = function() return eye.x + eye.y + #windmills * windmills[#windmills].rotation end,
  }
end
