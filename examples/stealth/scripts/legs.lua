-- How a guard turns and walks.

local plan = require("plan")

local legs = {}

---In radians a second.
local TURNING = 7

---@param node neap.Node
---@param target NightShift.Point|neap.Node
---@param dt number
function legs.face(node, target, dt)
  if node.x == target.x and node.y == target.y then return end
  local angle = neap.math.angle(node.x, node.y, target.x, target.y)
  node.rotation = neap.math.approach_angle(node.rotation, angle, TURNING * dt)
end

---Takes a step straight at a point, and gives whether that is reached.
---@param node neap.Node
---@param target NightShift.Point|neap.Node
---@param speed number
---@param dt number
---@return boolean
function legs.step(node, target, speed, dt)
  legs.face(node, target, dt)
  node.x, node.y = neap.math.approach_point(node.x, node.y, target.x, target.y, speed * dt)
  return node.x == target.x and node.y == target.y
end

---An action that walks round the walls to the point that `goal_of` gives. Its leaf has the parameter `speed`.
---@param goal_of fun(self: neap.Leaf): NightShift.Point?
---@return table
function legs.walk(goal_of)
  return {
    enter = function(self)
      local goal = goal_of(self)
      self.way = goal and plan.way(self.node, goal)
    end,
    update = function(self, dt, params)
      if not self.way then return "failure" end
      if legs.step(self.node, self.way[1], params.speed, dt) then table.remove(self.way, 1) end
      return self.way[1] and "running" or "success"
    end,
  }
end

return legs
