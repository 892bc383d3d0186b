-- Sprites that a script moves and turns in every frame.

local field = require("field")

return function(count) return field.drifters(count, field.drift) end
