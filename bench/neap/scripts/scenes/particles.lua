-- One fountain, which is full from the first frame. Its particles spin, fall, slow down, shrink and change colour.

local field = require("field")

return function(count)
  local node = neap.scene.spawn({
    x = field.WIDTH / 2,
    y = field.HEIGHT / 2,
    particles = {
      image = field.IMAGE,
      limit = count,
      rate = count,
      prewarm = 4,
      life = { 1, 3 },
      shape = { kind = "rect", width = 600, height = 300 },
      speed = { 20, 100 },
      gravity = { 0, 30 },
      drag = 0.5,
      spin = { -3, 3 },
      size_over_life = { 1, 0.75, 0.25 },
      color_over_life = { "#ffffff", "#ff8040", "#ff000000" },
    },
  })
  -- The twins draw different random numbers, so all that they can agree on is how full they are.
  return { work = function() return math.floor(node.particles.count / count * 20 + 0.5) end }
end
