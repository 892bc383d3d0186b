-- The physics stage of a fixed step: the joints of specs, the step, its faults and its contacts.

local chain = require("core.chain")
local contacts = require("physics.contacts")
local failure = require("core.failure")
local frame = require("core.frame")
local joints = require("physics.joints")
local scope = require("core.scope")
local slots = require("scene.slots")

local stepping = {}

---The `joints` of one body's spec.
---@class JointPlan
---@field dimension Dimension
---@field node neap.Node
---@field specs table[]
---@field origin string The file and line that gave them, as an error begins.
---@field made table[]
---@field tried integer

---The plans that have joints still to make.
local waiting = chain.new()

---Has a node's joints made before the next step.
---@param dimension Dimension
---@param node neap.Node
---@param specs table[]
---@return JointPlan
function stepping.plan(dimension, node, specs)
  local caller = failure.caller()
  local origin = caller and caller .. ": " or ""
  local plan = { dimension = dimension, node = node, specs = specs, origin = origin, made = {}, tried = 0 }
  chain.add(waiting, plan)
  return plan
end

---Makes the rest of a plan's joints. One that fails is not tried again.
---@param plan JointPlan
function stepping.carry_out(plan)
  while plan.tried < #plan.specs do
    plan.tried = plan.tried + 1
    if plan.tried == #plan.specs then chain.remove(waiting, plan) end
    local spec = plan.specs[plan.tried]
    local is_late = type(spec.to) == "table" and not spec.to.alive
    local title = ("%sNode.%s: 'joints[%d]'"):format(
      failure.caller() and "" or plan.origin,
      plan.dimension.key,
      plan.tried
    )
    if not is_late then table.insert(plan.made, joints.make(plan.dimension, title, false, plan.node, spec)) end
  end
end

---Ends a plan, and the joints that it has made.
---@param plan JointPlan
---@param first Failure?
---@return Failure?
function stepping.abandon(plan, first)
  if plan.tried < #plan.specs then chain.remove(waiting, plan) end
  plan.tried = #plan.specs
  for _, joint in ipairs(plan.made) do
    first = scope.finish(joint, "cancelled", first)
  end
  return first
end

---@param dimension Dimension
---@param slot integer
local function report_fault(dimension, slot)
  local node = slots.handles[slot] --[[@as neap.Node]]
  local name, depth = node.name or node.mount, dimension.key == "body3d" and (", %g"):format(node.z) or ""
  local whose = name and ("of '%s' "):format(name) or ""
  dimension.native.report_fault(("the body %sat %g, %g%s"):format(whose, node.x, node.y, depth))
end

---Has a simulation take part in each fixed step from now on.
---@param dimension Dimension
function stepping.start(dimension)
  local native, is_due = dimension.native, false
  frame.add("physics", {
    begin = function() is_due = true end,
    run = function()
      while is_due and waiting.oldest do
        stepping.carry_out(waiting.oldest)
      end
      if is_due then
        is_due = false
        native.step()
      end
      local faulty = native.faulty()
      if faulty then report_fault(dimension, faulty) end
      failure.rethrow(contacts.report(dimension))
    end,
  })
end

return stepping
