-- Bodies that are brought up to date only when they are needed, as a map's are.

local pending = {}

---Called before each query. `maps.level` sets it, as a game may have no map. It runs no game code.
function pending.settle() end

return pending
