-- Like a tween library, it takes any fields and any easing.

local field = require("field")

local function out_cubic(share) return 1 - (1 - share) ^ 3 end

local function new_tween(target, seconds, values, ease)
  local tracks = {}
  for key, value in pairs(values) do
    tracks[#tracks + 1] = { key = key, start = target[key], change = value - target[key] }
  end
  return { target = target, seconds = seconds, elapsed = 0, ease = ease, tracks = tracks }
end

return function(count)
  local sprites, tweens = {}, {}
  for index = 1, count do
    local x, y = field.place(index)
    sprites[index] = { x = x, y = y, rotation = 0 }
    tweens[index] = new_tween(sprites[index], 8 + index % 5, { y = y / 2, rotation = 6 }, out_cubic)
  end
  return {
    update = function(dt)
      for index = 1, count do
        local tween = tweens[index]
        tween.elapsed = math.min(tween.elapsed + dt, tween.seconds)
        local eased = tween.ease(tween.elapsed / tween.seconds)
        for _, track in ipairs(tween.tracks) do
          tween.target[track.key] = track.start + track.change * eased
        end
      end
    end,
    draw = field.drawer(sprites),
    work = field.summer(sprites),
  }
end
