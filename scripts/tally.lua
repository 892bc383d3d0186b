-- The figures of the current dive, as a model. A view hears of each change, such as "tally.multiplier".

---@class Tally: neap.MvcModel
---@field difficulty string A key of difficulties.csv.
---@field stage integer A row of stages.csv.
---@field points integer
---@field multiplier integer
---@field chain number From 0 to 1: how near the multiplier is to rising.
---@field grazes integer In this stage, as are `hits`.
---@field hits integer
return neap.mvc.facade("game"):model("tally", {
  difficulty = "swell",
  stage = 1,
  points = 0,
  multiplier = 1,
  chain = 0,
  grazes = 0,
  hits = 0,
})
