-- What the guards' trees are made of. Each of these is in the palette of the tree editor.

local legs = require("legs")
local plan = require("plan")

local bt = neap.bt

local SPEED = { speed = { type = "number", default = 70, min = 0 } }

bt.register("walk_to_stop", {
  params = SPEED,
  action = legs.walk(function(self) return plan.mark(self.board.round:sub(self.board.stop, self.board.stop)) end),
})

bt.register("choose_next_stop", {
  action = function(self)
    self.board.stop = self.board.stop % #self.board.round + 1
    return "success"
  end,
})

bt.register("has_clue", { condition = function(self) return self.board.clue ~= nil end })

bt.register("walk_to_clue", { params = SPEED, action = legs.walk(function(self) return self.board.clue end) })

-- One that came on the way, and lies elsewhere, is kept.
bt.register("forget_clue", {
  action = function(self)
    local node, clue = self.node, self.board.clue
    if clue and neap.math.distance(node.x, node.y, clue.x, clue.y) < plan.CELL then self.board.clue = nil end
    return "success"
  end,
})

bt.register("look_around", {
  params = { degrees = { type = "number", default = 50 }, seconds = { type = "number", default = 1.6, min = 0.1 } },
  task = function(self, params)
    local ahead, turn = self.node.rotation, math.rad(params.degrees)
    for _, side in ipairs({ -1, 1 }) do
      local rotation = ahead + side * turn
      neap.task.await(self:tween(self.node, params.seconds / 2, { rotation = rotation }, { ease = "in_out_sine" }))
    end
  end,
})
