-- Sprites that each glide and turn on a tween of their own.

local field = require("field")

return function(count)
  local nodes = {}
  for index = 1, count do
    local x, y = field.place(index)
    nodes[index] = neap.scene.spawn({ x = x, y = y, sprite = { image = field.IMAGE } })
    neap.tween.to(nodes[index], 8 + index % 5, { y = y / 2, rotation = 6 }, { ease = "out_cubic" })
  end
  return {
    work = function()
      local sum = 0
      for _, node in ipairs(nodes) do
        sum = sum + node.x + node.y + node.rotation
      end
      return sum
    end,
  }
end
