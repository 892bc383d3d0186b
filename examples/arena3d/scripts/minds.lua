-- What the beetles do. A leaf's `owner` is the Beetle.

local Hero = require("components.hero")

local bt = neap.bt

local SPIT_SECONDS = 0.9

---@return neap.Node
local function hero() return assert(neap.scene.find("Hero")) end

---@param metres number
---@return neap.TreeNode
local function is_within(metres)
  return bt.condition(function(self) return self.owner:distance_to(hero()) < metres end)
end

---Walks toward the hero for as long as the tree lets it, or away at a `pace` below 0.
---@param pace number
---@return neap.TreeNode
local function walk(pace)
  return bt.action(function(self, dt)
    self.owner:steer(hero(), pace, dt)
    return "running"
  end)
end

---Rears as a warning, and then does the deed.
---@param deed fun(beetle: Arena.Beetle)
---@return neap.TreeNode
local function attack(deed)
  return bt.task(function(self)
    self.owner:steer(hero(), 0, 1)
    local playing = self.node.model.animation:play("attack", { loops = 1 })
    neap.task.wait(0.55)
    deed(self.owner)
    neap.task.await(playing)
  end)
end

local bite = attack(function(beetle)
  if beetle:distance_to(hero()) < 1.7 then assert(hero():get(Hero)):hurt() end
end)

---Lobs it so that it comes down on where the hero stands now.
local spit = attack(function(beetle)
  local from, to = beetle.node, hero()
  local velocity = {
    velocity_x = (to.x - from.x) / SPIT_SECONDS,
    velocity_y = (to.y - from.y) / SPIT_SECONDS - neap.physics3d.gravity_y * SPIT_SECONDS / 2,
    velocity_z = (to.z - from.z) / SPIT_SECONDS,
  }
  local place = { parent = from.parent, x = from.x, y = from.y + 1, z = from.z, body3d = velocity }
  neap.scene.spawn("assets/prefabs/spit.prefab.toml", place)
  neap.events.emit("beetle_spat", from)
end)

local rest = bt.action(function(self, dt)
  self.owner:steer(hero(), 0, dt)
  return "running"
end)

-- A reactive selector asks its first children on every tick, so a blow breaks off an attack.
---@param ... neap.TreeNode
---@return neap.TreeNode
local function mind(...)
  return bt.selector({
    reactive = true,
    bt.condition(function(self) return self.owner.dazed_for > 0 or not self.node.body3d.on_floor end),
    bt.guard(function() return not assert(hero():get(Hero)).enabled end, rest),
    ...,
  })
end

return {
  biter = bt.define("Biter", mind(bt.sequence({ is_within(1.4), bite }), walk(1))),
  spitter = bt.define(
    "Spitter",
    mind(
      bt.cooldown(2, bt.sequence({ is_within(10), spit })),
      bt.guard(is_within(5), walk(-0.7)),
      bt.guard(is_within(9), rest),
      walk(1)
    )
  ),
}
