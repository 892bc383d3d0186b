-- LÖVE has no spatial index, so each sprite is tested against the view.

local field = require("field")

local SPACING, PAN_X, PAN_Y = 16, 520, 300
local HALF_IMAGE = field.HALF_IMAGE
local REACH_X, REACH_Y = field.WIDTH / 2 + 2 * HALF_IMAGE, field.HEIGHT / 2 + 2 * HALF_IMAGE

return function(count)
  local columns, sprites, windmills = math.ceil(math.sqrt(count)), {}, {}
  for index = 0, count - 1 do
    local sprite = { x = index % columns * SPACING, y = math.floor(index / columns) * SPACING, rotation = 0 }
    sprites[index + 1] = sprite
    if index % 1009 == 0 then table.insert(windmills, sprite) end
  end
  local eye = { x = field.WIDTH / 2, y = field.HEIGHT / 2 }
  return {
    update = function(dt)
      eye.x, eye.y = eye.x + PAN_X * dt, eye.y + PAN_Y * dt
      for _, windmill in ipairs(windmills) do
        windmill.rotation = windmill.rotation + dt
      end
    end,
    draw = function(batch)
      local eye_x, eye_y = eye.x, eye.y
      for index = 1, count do
        local sprite = sprites[index]
        local x, y = sprite.x - eye_x, sprite.y - eye_y
        if math.abs(x) < REACH_X and math.abs(y) < REACH_Y then
          batch:add(x + field.WIDTH / 2, y + field.HEIGHT / 2, sprite.rotation, 1, 1, HALF_IMAGE, HALF_IMAGE)
        end
      end
    end,
    work = function() return eye.x + eye.y + #windmills * windmills[#windmills].rotation end,
  }
end
