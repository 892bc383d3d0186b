local field = require("field")

return function(count) return field.drifters(count, field.drift) end
