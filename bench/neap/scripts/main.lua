-- Plays one scene for bench/run.py: neap run bench/neap --frames FRAMES -- SCENE COUNT FRAMES [garbage]

---What a module in scenes/ gives back, once it has built its scene for a count.
---@class BenchScene
---@field update? fun(dt: number)
---@field work fun(): number A figure that depends on all that was done. The LÖVE twin must arrive at the same.

local name, count, frames = neap.args[1], tonumber(neap.args[2]), tonumber(neap.args[3])
local is_weighing = neap.args[4] == "garbage"

local Bench = neap.manager("Bench", { heap_kb = {} })

function Bench:init()
  local build, began = require("scenes." .. name), neap.time.real()
  self.scene = build(count)
  self.build_ms = (neap.time.real() - began) * 1000
  if is_weighing then collectgarbage("stop") end
end

function Bench:update(dt)
  if is_weighing then self.heap_kb[neap.time.frame] = collectgarbage("count") end
  if self.scene.update then self.scene.update(dt) end
end

function Bench:late_update()
  if neap.time.frame < frames then return end
  local report = '{"work": %.17g, "build_ms": %f, "heap_kb": [%s]}'
  print(report:format(self.scene.work(), self.build_ms, table.concat(self.heap_kb, ", ")))
end
