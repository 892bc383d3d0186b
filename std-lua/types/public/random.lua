---@meta _
-- Generated from Neap's source; edits here are lost.

---@class neap.NoiseOptions
---@field octaves neap.Count? How many layers are added up, at most 16. 1 by default.
---@field gain neap.Positive? How strong each layer is beside the one before. 0.5 by default.
---@field lacunarity neap.Positive? How much finer each layer is. 2 by default.

---Seeded random numbers and noise.
---@class neap.random
neap.random = {}

---A stream of random numbers of its own, which nothing else disturbs.
---@param seed number|string? Drawn from `math.random`, and so from the run's seed, by default.
---@return neap.RandomStream
function neap.random.stream(seed) end

---Smooth noise, as a function of up to three coordinates that gives a number from -1 to 1. Its features are about one
---unit wide.
---@param seed number|string? Drawn from `math.random` by default.
---@param options neap.NoiseOptions?
---@return fun(x: number, y: number?, z: number?): number
function neap.random.noise(seed, options) end
