-- The field of play, which is the size of the screen, and some geometry on it.

local arena = { WIDTH = 960, HEIGHT = 720 }

---Whether a node is on the field, or within `margin` of it.
---@param node neap.Node
---@param margin number
---@return boolean
function arena.contains(node, margin)
  return node.x > -margin and node.x < arena.WIDTH + margin and node.y > -margin and node.y < arena.HEIGHT + margin
end

---@param node neap.Node
---@param angle number
---@param distance number
function arena.advance(node, angle, distance)
  node.x, node.y = node.x + math.cos(angle) * distance, node.y + math.sin(angle) * distance
end

---The direction from a node to the ship, or straight down once the ship is lost.
---@param node neap.Node
---@return number
function arena.aim(node)
  local ship = neap.scene.find("Ship")
  return ship and neap.math.angle(node.x, node.y, ship.x, ship.y) or math.pi / 2
end

return arena
