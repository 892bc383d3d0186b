local kit = require("space_kit")

local spawn, step, near, refuses = neap.scene.spawn, neap.test.step, kit.near, kit.refuses
local QUARTER, HALF_ROOT = math.pi / 2, math.sqrt(0.5)

local function rest_of(node) return { node.z, node.pitch, node.yaw, node.scale_z } end

describe("a node in 3D", function()
  it("is flat until it is told otherwise, and reads back what was written", function()
    local older, node = spawn({}), spawn({})
    assert.same({ 0, 0, 0, 1 }, rest_of(node))
    assert.is_nil(node.light)
    node.z, node.pitch, node.yaw, node.scale_z = 0.1, 7, -9, 1e-3
    assert.same({ 0.1, 7, -9, 1e-3 }, rest_of(node))
    assert.same({ 0, 0, 0, 1 }, rest_of(older))
  end)

  it("keeps a scale from before the first use of 3D", function()
    local node, other = spawn({ scale = 2, scale_y = 5 }), spawn({})
    other.scale = 3
    assert.same({ 2, 2, 5, 2 }, { node.scale, node.scale_x, node.scale_y, node.scale_z })
    near({ 2, 5, 2 }, node:to_world3d(1, 1, 1))
    near({ 3, 3, 3 }, other:to_world3d(1, 1, 1))
  end)

  it("refuses what is no finite number, and all use once it is destroyed", function()
    local node = spawn({})
    for _ = 1, 2 do
      refuses("'z' must be a finite number, not NaN", function() node.z = 0 / 0 end)
      refuses("'scale' must be a finite number", function() node.scale = "2" end)
      node.yaw = 1
    end
    refuses("did you mean 'look_at'", function() return node.lookat end)
    node:destroy()
    refuses("destroyed, so 'yaw' cannot", function() return node.yaw end)
    refuses("destroyed, so 'z' cannot", function() node.z = 1 end)
  end)

  it("starts each life in a pool from the prefab", function()
    local pool = neap.pool.new({ prefab = { yaw = 1, scale = 2, light = {} }, preload = 1 })
    local first = pool:spawn({ z = 5, scale = 3 })
    assert.same({ 5, 0, 1, 3 }, rest_of(first))
    first.pitch, first.light.intensity = 2, 9
    first:destroy()
    local second = pool:spawn()
    assert.same({ 0, 0, 1, 2 }, rest_of(second))
    assert.equal(1, second.light.intensity)
  end)

  it("gives the same in a loop that is compiled", function()
    local node = spawn({ z = 0 })
    for _ = 1, 5000 do
      node.z, node.yaw, node.x = node.z + 1, node.yaw + 2, node.x + 3
    end
    assert.same({ 5000, 10000, 15000 }, { node.z, node.yaw, node.x })
  end)

  it("turns by yaw, then pitch, then rotation", function()
    near({ -1, 0, 0 }, spawn({ yaw = QUARTER }):forward())
    near({ 0, 1, 0 }, spawn({ pitch = QUARTER }):forward())
    near({ 0, 1, 0 }, spawn({ rotation = QUARTER }):right())
    local node = spawn({ yaw = QUARTER, pitch = QUARTER / 2, rotation = QUARTER })
    near({ -HALF_ROOT, HALF_ROOT, 0 }, node:forward())
    near({ 0, 0, 1 }, node:up())
  end)

  it("converts points between its own space and the world's", function()
    local parent = spawn({ x = 10, z = 1, yaw = QUARTER, scale = 2 })
    local child = spawn({ parent = parent, y = 1, z = -3 })
    near({ 4, 2, 1 }, child:world_position3d())
    near({ 4, 2, -1 }, child:to_world3d(1, 0, 0))
    near({ 1, 0, 0 }, child:to_local3d(4, 2, -1))
    child:set_world_position3d(10, 4, 3)
    near({ -1, 2, 0 }, child.x, child.y, child.z)
    parent.scale = 0
    near({ 0, 0, 0 }, child:to_local3d(4, 2, -1))
  end)

  it("takes and gives quaternions", function()
    local node = spawn({ parent = spawn({ yaw = QUARTER }) })
    node:set_orientation(0, 1e200, 0, 1e200)
    near({ QUARTER, 0, 0 }, node.yaw, node.pitch, node.rotation)
    near({ 0, HALF_ROOT, 0, HALF_ROOT }, node:orientation())
    near({ 0, 1, 0, 0 }, node:world_orientation())
    refuses("a quaternion cannot be all zeros", function() node:set_orientation(0, 0, 0, 0) end)
  end)

  it("looks at a point, whatever its parent does", function()
    local node = spawn({ parent = spawn({ x = 1, yaw = 2, pitch = 1 }) })
    node:look_at(4, 4, 0)
    near({ 0.6, 0.8, 0 }, node:forward())
    near({ 0, 0, 1 }, node:right())
    node:look_at(1, 0, 0)
    near({ 0.6, 0.8, 0 }, node:forward())
    node:look_at(1, -5, 0)
    near({ 0, -1, 0 }, node:forward())
    near({ 0, 0, 1 }, node:right())
    node:look_at(1, 0, -1, 1, 0, 0)
    near({ 1, 0, 0 }, node:up())
  end)

  it("loops the loop by small turns", function()
    local node = spawn({ yaw = QUARTER })
    for _ = 1, 8 do
      node:turn(math.pi / 8, node:right())
    end
    near({ 1, 0, 0 }, node:forward())
    near({ 0, -1, 0 }, node:up())
    refuses("the axis of a turn cannot be 0, 0, 0", function() node:turn(1, 0, 0, 0) end)
  end)

  it("stays where it is when it is reparented", function()
    local hand = spawn({ x = 3, z = 2, yaw = 1, pitch = 0.5, scale = 2, scale_x = -2 })
    local node = spawn({ y = 4, z = -1, yaw = -2, rotation = 0.3, scale = 3, scale_y = -1 })
    local before = { node:to_world3d(1, 2, 3) }
    node:reparent(hand)
    assert.equal(hand, node.parent)
    near(before, node:to_world3d(1, 2, 3))
    refuses("cannot go under itself", function() hand:reparent(node) end)
    node:reparent(nil)
    near({ 0, 4, -1, 3, -1, 3, -2 }, node.x, node.y, node.z, node.scale_x, node.scale_y, node.scale_z, node.yaw)
  end)

  it("stays where it is in 2D too", function()
    local node = spawn({ x = 10, y = 4, rotation = 1 })
    node:reparent(spawn({ x = 10, rotation = QUARTER, scale = 2 }))
    near({ 2, 0, 1 - QUARTER, 0.5 }, node.x, node.y, node.rotation, node.scale_y)
  end)
end)

describe("a tween in 3D", function()
  it("moves the fields of both kinds", function()
    local node = spawn({})
    neap.tween.to(node, 1, { x = 2, z = 4, yaw = 6, pitch = 8, scale = 3 })
    step(30)
    near({ 1, 2, 3, 4, 2, 2, 2 }, node.x, node.z, node.yaw, node.pitch, node.scale_x, node.scale_y, node.scale_z)
    step(30)
    assert.same({ 4, 8, 6, 3 }, rest_of(node))
  end)

  it("scales a flat node, and gives way on one axis to a newer one", function()
    local node = spawn({})
    neap.tween.to(node, 1, { scale = 3 })
    neap.tween.to(node, 1, { scale_y = 0 })
    step(30)
    near({ 2, 0.5, 2 }, node.scale_x, node.scale_y, node.scale_z)
  end)

  it("turns a yaw the short way", function()
    local node = spawn({ yaw = 3 })
    neap.tween.to(node, 1, { yaw = -3 }, { shortest = true })
    step(30)
    near({ math.pi }, node.yaw)
  end)

  it("takes an orientation along the shortest arc", function()
    local node = spawn({ pitch = 1 })
    neap.tween.to(node, 1, { orientation = { -math.sin(1), 0, 0, -math.cos(1) } })
    step(45)
    near({ 0, math.sin(1.75), -math.cos(1.75) }, node:forward())
    step(15)
    near({ 0, math.sin(2), -math.cos(2) }, node:forward())
  end)

  it("adds a turn, at a speed in radians", function()
    local node = spawn({ yaw = 1 })
    neap.tween.to(node, math.pi, { orientation = { 0, 1, 0, 1 } }, { relative = true, by_speed = true })
    step(15)
    near({ 1 + QUARTER / 2 }, node.yaw)
  end)

  it("goes along a path, and looks the way that it goes", function()
    local node = spawn({ z = 1 })
    neap.tween.to(
      node,
      5,
      {},
      { path3d = { 3, 4, 0, 3, 9, 0, 3, 9, 5 }, relative = true, orient = true, by_speed = true }
    )
    step(30)
    near({ 1.5, 2, 1 }, node:world_position3d())
    near({ 0.6, 0.8, 0 }, node:forward())
    step(60)
    near({ 6.5, -QUARTER, QUARTER }, node.y, node.yaw, node.pitch)
    step(90)
    assert.same({ 3, 9, 6 }, { node.x, node.y, node.z })
    near({ 0, 0, 1 }, node:forward())
    refuses("'path3d' must be triples", function() neap.tween.to(node, 1, {}, { path3d = { 1, 2 } }) end)
  end)

  it("refuses an orientation that is none, or has a rival", function()
    local node = spawn({})
    for _, wrong in ipairs({ 1, { 0, 0, 1 }, { 0, 0, 0, 0 } }) do
      refuses("must be a quaternion", function() neap.tween.to(node, 1, { orientation = wrong }) end)
    end
    refuses("sets 'yaw'", function() neap.tween.to(node, 1, { orientation = { 0, 0, 0, 1 }, yaw = 1 }) end)
  end)
end)
